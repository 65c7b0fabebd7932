"""Run pretix, the peer that the site is compared with. `inside/` runs in pretix's own Python."""
