"""This model briefly keeps the latest form that each page has sent."""

from django.db import models


class Submission(models.Model):
    page = models.CharField(max_length=64, primary_key=True)  # A hash of the page's CSRF token.
    form = models.CharField(max_length=64)  # A hash of all that was sent.
    answer = models.TextField(blank=True)  # Encrypted. It is empty while the request runs.
    expires_at = models.DateTimeField(db_index=True)
