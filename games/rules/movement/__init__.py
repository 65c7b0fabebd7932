"""Decides who plays, and how players move between tables and partners."""
