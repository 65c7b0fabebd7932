"""This app works out who is who, by merging players and by letting accounts claim them."""
