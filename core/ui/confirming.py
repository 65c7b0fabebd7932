"""Show what an edit will do, or that a step is for good, before it is carried out."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.crypto import digest

CONFIRMED = "confirmed"


@dataclass(frozen=True, slots=True)
class Confirmation:
    """A question to ask first, with the effects as whole sentences and the button that says yes."""

    question: str
    effects: Sequence[str]
    button: str

    @property
    def mark(self) -> str:
        return digest("\n".join(map(str, [self.question, *self.effects])))[:16]

    def is_given(self, request: HttpRequest) -> bool:
        """Return whether she has agreed to these very effects. If they change, she is asked again.

        A page with a form asks with `<c-confirmation>` inside it, which keeps what she typed.
        """
        return request.POST.get(CONFIRMED) == self.mark

    def page(self, request: HttpRequest, back: str, **context: object) -> HttpResponse:
        """Return a page that asks, and posts the same fields again. This is for a lone button."""
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in (CONFIRMED, "csrfmiddlewaretoken")
        ]
        asking = {"confirmation": self, "fields": fields, "back": back}
        return render(request, "ui/confirm.html", context | asking)

    def roll_back_and_ask(
        self, request: HttpRequest, back: str, **context: object
    ) -> HttpResponse | None:
        """Roll a step back and return the page that asks, unless she has agreed already.

        This is for a step whose effects are learned by taking it. Call it last in its transaction.
        """
        if self.is_given(request):
            return None
        page = self.page(request, back, **context)
        transaction.set_rollback(True)
        return page
