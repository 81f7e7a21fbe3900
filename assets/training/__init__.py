"""The scene renderer and the trainer that make the reader's nets. See README.md beside this file."""
