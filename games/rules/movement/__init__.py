"""Who plays, and how players move between tables and partners."""
