"""What the panels are made of. Nothing here knows a panel."""
