"""Joins the drivers to the table: a station for each device, and the threads that step them."""
