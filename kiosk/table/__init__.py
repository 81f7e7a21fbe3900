"""The one owner of state: prompts, sources of chance, the log, undo and views."""
