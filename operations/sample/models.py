"""This model records the site's first start."""

from django.db import models
from django.utils import timezone


class FirstStart(models.Model):
    """This row is written when the site is first served, so that a removed sample never returns."""

    at = models.DateTimeField(default=timezone.now)
