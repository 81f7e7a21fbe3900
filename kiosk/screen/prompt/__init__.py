"""Draws every kind of prompt."""
