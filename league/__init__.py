"""After the night: seasons and history."""
