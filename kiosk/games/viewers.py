"""Who may see and do what. A viewer is SCREEN, DIRECTOR, or the id of the character that a phone plays."""

SCREEN = "screen"
DIRECTOR = "director"
