"""This app stores follow-up jobs in the action's own transaction, and Celery runs them."""
