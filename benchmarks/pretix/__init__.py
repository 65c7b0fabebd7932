"""The peer. `inside/` runs in pretix's own Python."""
