"""Works out what chance gives: simulated rounds, the forecast of a night, and luck."""
