"""This app tells a venue's own systems what has happened, as Standard Webhooks."""
