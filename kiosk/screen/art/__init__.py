"""Pictures of single things, in pixels. Each is drawn once and then shared, so never draw on one."""
