"""This model counts uses of each rate limit."""

from django.db import models


class Usage(models.Model):
    key = models.CharField(max_length=64, primary_key=True)  # A hash of what, who and when.
    count = models.PositiveIntegerField()
    ends_at = models.BigIntegerField(db_index=True)  # In seconds since 1970.
