"""Paper: what there is to print, and keying in a night that was played on it."""
