"""Bringing players back: followers, invitations, standing seats and the list of regulars."""
