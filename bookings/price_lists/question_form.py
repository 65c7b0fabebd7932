"""Define the form that edits a night's questions, with their choices."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from bookings.events.models import MAX_QUESTIONS, QUESTION_LENGTH, Event
from bookings.events.questions import CHOICE_LENGTH, MAX_CHOICES, Question, options_of
from core.ui.forms import LineField, TextField
from core.ui.stale_forms import StaleCheckMixin
from core.ui.text import one_line

PARTS = ("text", "choices", "required", "each_guest")


class ChoicesField(TextField):
    """This field takes one choice on each line, and gives them as a list."""

    def clean(self, value: Any) -> list[str]:
        choices = list(dict.fromkeys(filter(None, map(one_line, super().clean(value).split("\n")))))
        if len(choices) > MAX_CHOICES:
            reason = _("A question can offer at most %(most)s choices.")
            raise forms.ValidationError(reason, params={"most": MAX_CHOICES})
        if any(len(each) > CHOICE_LENGTH for each in choices):
            reason = _("A choice can have at most %(most)s characters.")
            raise forms.ValidationError(reason, params={"most": CHOICE_LENGTH})
        return choices


class QuestionsForm(StaleCheckMixin, forms.Form):
    """Ask for each question in a numbered place. A place with no text is unused."""

    def __init__(self, *, event: Event, **options: Any) -> None:
        super().__init__(**options)
        self.asked = event.asked
        for at in range(MAX_QUESTIONS):
            question = self.asked[at] if at < len(self.asked) else Question("")
            fields = (
                LineField(label=_("Question"), max_length=QUESTION_LENGTH, initial=question.text),
                ChoicesField(
                    label=_("Choices"),
                    help_text=_("One on each line. With none, people type their answer."),
                    initial="\n".join(question.choices),
                ),
                forms.BooleanField(label=_("It must be answered"), initial=question.required),
                forms.BooleanField(label=_("Ask it of each guest"), initial=question.each_guest),
            )
            for part, field in zip(PARTS, fields, strict=True):
                field.required = False
                self.fields[f"{at}-{part}"] = field

    def rows(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Return the stored text, the fields and whether it is open, for each place that shows."""
        rows = []
        for at in range(MAX_QUESTIONS):
            fields = [self[f"{at}-{part}"] for part in PARTS]
            is_typed = self.is_bound and any(each.name in self.changed_data for each in fields)
            if at <= len(self.asked) or is_typed:
                rows.append((fields[0].initial, fields, is_typed or not self.asked))
        return rows

    def clean(self) -> None:
        data, seen = self.cleaned_data, set()
        for at in range(MAX_QUESTIONS):
            text = data.get(name := f"{at}-text")
            if text and text in seen:
                self.add_error(name, _("This question is here twice."))
            elif text == "" and at >= len(self.asked) and data.get(f"{at}-choices"):
                self.add_error(name, _("Write the question that these choices answer."))
            seen.add(text)

    @property
    def changes(self) -> dict[str, Any]:
        """Return the fields of the event's plan that the valid form describes."""
        places = (
            Question(**{part: self.cleaned_data[f"{at}-{part}"] for part in PARTS})
            for at in range(MAX_QUESTIONS)
        )
        asked = [each for each in places if each.text]
        return {"questions": [each.text for each in asked], "question_options": options_of(asked)}
