"""Events: what a venue publishes."""
