"""How a venue's nights are doing."""
