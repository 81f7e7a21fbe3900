"""A night of both games that plays itself on the rig."""
