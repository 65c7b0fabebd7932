"""This app gives a player her nights across venues, her recap mail and her data."""
