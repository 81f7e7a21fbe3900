"""A drawing for each kind of scene."""
