"""This app logs what staff did. It works from the access check, so that no route can forget it."""
