"""Have each sign-in noted in its session."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from core.accounts.sessions import note_sign_in


class AccountsConfig(AppConfig):
    name = "core.accounts"

    def ready(self) -> None:
        user_logged_in.connect(note_sign_in)
