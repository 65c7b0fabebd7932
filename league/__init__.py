"""After the night: leagues, seasons, history and reports."""
