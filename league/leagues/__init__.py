"""Leagues: their venues, their admins and their record."""
