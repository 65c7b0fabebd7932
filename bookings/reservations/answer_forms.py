"""Make the fields for an event's questions, and the form that answers them after booking."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext as _

from bookings.events.questions import Question
from bookings.reservations.models import ANSWER_LENGTH, Ticket
from core.crypto import digest
from core.ui.forms import LineField
from core.ui.stale_forms import StaleCheckMixin


def answer_field(question: Question, *, required: bool, answer: str = "") -> forms.Field:
    """Return the field for a question. An `answer` that she gave stays among its choices."""
    options: dict[str, Any] = {
        "label": question.text,
        "required": required,
        "initial": answer,
        "error_messages": {
            "required": _("This question needs an answer."),
            "invalid_choice": _("That is no longer one of the choices. Choose another."),
        },
    }
    if not question.choices:
        return LineField(max_length=ANSWER_LENGTH, **options)
    offered = filter(None, dict.fromkeys([*question.choices, answer]))
    choices = [("", _("Choose one")), *((each, each) for each in offered)]
    return forms.ChoiceField(choices=choices, **options)


class AnswersForm(StaleCheckMixin, forms.Form):
    """Ask a ticket's holder her own questions. The booker also gets her party's and her guests'.

    A field is named for its question's text, so a page left open cannot answer another question.
    """

    def __init__(self, *, holder: Ticket, **options: Any) -> None:
        super().__init__(**options)
        booking, asked = holder.booking, holder.event.asked
        self.groups: list[tuple[Ticket | None, list[forms.BoundField]]] = []
        if not holder.position:
            self._add(None, [each for each in asked if not each.each_guest], booking.answers, True)
        for ticket in [holder] if holder.position else booking.tickets.select_related("player"):
            hers = [each for each in asked if each.each_guest]
            self._add(ticket, hers, ticket.answers, ticket == holder)

    def _add(
        self, ticket: Ticket | None, asked: list[Question], given: dict[str, str], is_hers: bool
    ) -> None:
        fields = []
        for question in asked:
            name = f"{ticket.pk.hex if ticket else 'party'}-{digest(question.text)[:8]}"
            answer = given.get(question.text, "")
            required = question.required and (is_hers or bool(answer))
            self.fields[name] = answer_field(question, required=required, answer=answer)
            fields.append(self[name])
        if fields:
            self.groups.append((ticket, fields))

    @property
    def changes(self) -> dict[UUID | None, dict[str, str]]:
        """Return the answers that she changed, by ticket id. The party's own are under None."""
        return {
            ticket.pk if ticket else None: {
                str(each.label): self.cleaned_data[each.name]
                for each in fields
                if each.name in self.changed_data and each.name in self.data
            }
            for ticket, fields in self.groups
        }
