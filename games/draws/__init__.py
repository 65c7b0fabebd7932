"""Draws door prizes and raffles."""
