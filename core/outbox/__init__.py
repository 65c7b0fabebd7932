"""Follow-up work, written in the action's own transaction and run by Celery."""
