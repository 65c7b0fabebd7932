"""The floor: a bare view and a bare broadcast, under `/bare/` in the site's own processes."""
