"""Tests this machine's display, devices, storage and speed, and says how to mend each."""
