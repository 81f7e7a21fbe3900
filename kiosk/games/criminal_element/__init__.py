"""Criminal Element, by Michael P. O'Sullivan: Conflicts settled with cards."""
