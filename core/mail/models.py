"""These models store the site's mail server, and the addresses that it has refused."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Security(models.TextChoices):
    STARTTLS = "starttls", _("STARTTLS, usually on port 587")
    TLS = "tls", _("SSL/TLS, usually on port 465")
    NONE = "none", _("None, for a server on this network")


class MailServer(models.Model):
    """This is the server that the site's owner entered.

    There is at most one, and `EMAIL_URL` overrides it.
    """

    id = models.PositiveIntegerField(primary_key=True, default=1)
    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    security = models.CharField(max_length=10, choices=Security)
    username = models.CharField(max_length=254, blank=True)
    sealed_password = models.TextField(blank=True)
    sender = models.EmailField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_mail_server")]


class RefusedAddress(models.Model):
    """The mail server said that this address can take no mail. Only its hash is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now)
