"""Risus: The Anything RPG, by S. John Ross: Checks, Contests and Combat with six-sided dice."""
