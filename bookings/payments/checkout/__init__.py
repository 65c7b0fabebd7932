"""Take a checkout from start to end: the order, its session at Stripe, and its outcome."""
