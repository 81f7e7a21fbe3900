"""The real table on mock hardware and a fake clock, for headless tests and the demo."""
