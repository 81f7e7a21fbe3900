"""A tabletop kiosk that reads real cards and dice and scores them."""
