"""Phone pages: the same views and commands, over the local network."""
