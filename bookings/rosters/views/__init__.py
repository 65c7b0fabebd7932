"""Serve the pages for importing a guest list and for invitations."""
