"""The shared screen: draws views with pygame and sends commands."""
