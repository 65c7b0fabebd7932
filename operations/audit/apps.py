"""Declares the app, which also lets settings name it by its former path, `config.audit`."""

from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "operations.audit"
