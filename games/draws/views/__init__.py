"""Serves the pages of door prizes and raffles."""
