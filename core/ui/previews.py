"""Preview an edit by making it, counting what it did, and rolling it back.

The figures that she is shown therefore come from the same code that saves the edit.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest

from core.ui.confirming import CONFIRMED, Confirmation


@dataclass(frozen=True, slots=True)
class Effect:
    """An effect is one thing that an edit does, in a sentence for before and one for after."""

    before: str
    after: str = ""
    is_wide: bool = False


def hold_back(
    request: HttpRequest, question: str, effects: Sequence[Effect], button: str
) -> Confirmation | None:
    """Roll an edit back and return what to ask, if it has a wide effect that she has not agreed to.

    Call it last in the edit's transaction. With None, the edit stands.
    """
    confirmation = Confirmation(question, [each.before for each in effects], button)
    if not any(each.is_wide for each in effects) or confirmation.is_given(request):
        return None
    transaction.set_rollback(True)
    return confirmation


def what_was_done(opening: str, effects: Sequence[Effect]) -> str:
    """Return the message that follows an edit: its opening sentence, and then each effect."""
    return " ".join(filter(None, [opening, *(each.after for each in effects)]))


def was_pressed(request: HttpRequest, button: str) -> bool:
    """Return whether she pressed this button, or confirmed the preview that it led to.

    A form with several buttons names that one in the hidden field `previewed`.
    """
    posted = request.POST
    return button in posted or (CONFIRMED in posted and posted.get("previewed") == button)
