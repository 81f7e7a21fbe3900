"""Pictures to readings, and frames to settled throws and hands. Knows no game."""
