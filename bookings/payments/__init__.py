"""Take card payments for seats, through each venue's own Stripe account."""
