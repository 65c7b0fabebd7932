"""Read guest lists from files and pasted text, and import them."""
