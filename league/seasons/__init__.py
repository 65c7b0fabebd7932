"""This app holds seasons and their standings."""
