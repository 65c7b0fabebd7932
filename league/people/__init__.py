"""Who is who: merging players, and claiming them."""
