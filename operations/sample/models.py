from django.db import models
from django.utils import timezone


class FirstStart(models.Model):
    """One row, written when the site is first served, so that a removed sample never returns."""

    at = models.DateTimeField(default=timezone.now)
