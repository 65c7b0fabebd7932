"""Declares the app, which also lets settings name it by its former path, `config.sample`."""

from django.apps import AppConfig


class SampleConfig(AppConfig):
    name = "operations.sample"
