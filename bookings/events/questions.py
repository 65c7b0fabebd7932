"""Describe the questions that an event asks of people who book.

`Event.questions` has their texts. `Event.question_options` has more about any that is not simply an
optional line of text for the whole party.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from core.refusal import Invalid

MAX_CHOICES = 12
CHOICE_LENGTH = 80

Options = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    required: bool = False
    choices: Sequence[str] = ()  # With none, she types her answer.
    each_guest: bool = False  # It is answered for each seat, and not once for the party.

    def check_answer(self, answer: str, field: str, *, may_skip: bool = False) -> None:
        """Raise `Invalid` for this field if an answer is missing, or is not one of the choices."""
        values = {"question": self.text, "choices": ", ".join(self.choices)}
        if not answer and self.required and not may_skip:
            raise Invalid(field, _("“%(question)s” needs an answer.") % values)
        if answer and self.choices and answer not in self.choices:
            raise Invalid(field, _("The answer to “%(question)s” is one of: %(choices)s.") % values)


def questions_from(texts: Iterable[str], options: Options) -> list[Question]:
    return [Question(text, **options.get(text, {})) for text in texts]


def options_of(questions: Iterable[Question]) -> dict[str, dict[str, Any]]:
    """Return what is stored about these questions, which is nothing for a plain one."""
    return {
        each.text: {
            "required": each.required,
            "choices": list(dict.fromkeys(each.choices)),
            "each_guest": each.each_guest,
        }
        for each in questions
        if each.required or each.choices or each.each_guest
    }


def check_options(texts: Iterable[str], options: Options) -> None:
    """Raise `Invalid` if any options are for a question that is not asked."""
    if options.keys() - set(texts):
        raise Invalid("question_options", _("Each key must be one of the event's questions."))
