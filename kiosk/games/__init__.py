"""The rules of each game: no I/O, clock or randomness."""
