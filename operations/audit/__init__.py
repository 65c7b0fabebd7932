"""The log of what staff did. It is kept at the door, so that no route can forget it."""
