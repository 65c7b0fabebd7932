"""This app reports how a venue's nights are doing."""
