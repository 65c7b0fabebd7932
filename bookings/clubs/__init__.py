"""Run a private club: its members, hostess rota, replies and things to bring."""
