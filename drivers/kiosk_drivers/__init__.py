"""A Protocol, a real driver and a mock for each device. Knows no game."""
