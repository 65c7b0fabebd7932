"""Defines the rules editor's form for the rules of play, the house's words and the pot."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.ui.forms import LineField, MoneyField, TextField
from core.ui.money import major_units, minor_units
from core.ui.stale_forms import StaleCheckMixin
from core.ui.text import one_line
from games.houses.limits import (
    LONGEST_ROUND,
    MAX_MONEY,
    MAX_NOTES,
    NOTE_LENGTH,
    SHORTEST_ROUND,
    WORD_LENGTH,
)
from games.nights.house import House
from games.nights.house.questions import Question, questions
from games.nights.house.words import with_matching_mini
from games.nights.rule_errors import refusing_rule_errors
from games.rules.house import MAX_TARGETS, RANGES
from games.rules.named_rolls import NamedRoll
from games.rules.presets import Customs
from games.rules.prizes import Prize, PrizeList
from games.rules.seating import MAX_TABLES, SEATS

WORDS = ("bunco_word", "mini_word", "prop", "shout")
NAMED_ROLLS = "named_rolls"  # It is a setting, but has forms of its own.


class Fold(NamedTuple):
    title: str
    fields: list[forms.BoundField]
    unusual: str  # The answers in it that differ from the preset's.
    starts_open: bool


def _checkbox(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _money_field(label: Any, currency: str) -> MoneyField:
    field = MoneyField(label=label, required=False)
    field.set_currency(currency, minor_units(MAX_MONEY, currency))
    return field


def _field_for(name: str, question: Question) -> forms.Field:
    """Return the form field for one setting.

    The rules library says what it can hold, and the question says how to ask for it.
    """
    words: dict[str, Any] = {"label": question.text, "help_text": question.hint}
    if name in RANGES:
        return forms.IntegerField(min_value=RANGES[name][0], max_value=RANGES[name][1], **words)
    if question.answers:
        radios = forms.RadioSelect({"class": "choices"})
        return forms.ChoiceField(choices=list(question.answers.items()), widget=radios, **words)
    if name == "targets":
        return forms.CharField(max_length=10 * MAX_TARGETS, **words)
    return forms.BooleanField(required=False, **words)


class RulesForm(StaleCheckMixin, forms.Form):
    """Asks for the rules of play, the house's words and the pot.

    Each scoring field has its setting's name. If the house's amounts are in another currency, they
    start empty.
    """

    sit_out = _checkbox(_("Extra players sit out in turn, instead of playing with ghosts"))
    sit_out_beyond = forms.IntegerField(
        label=_("Most players before anyone sits out"),
        help_text=_("Use a multiple of four. With this many or fewer, ghosts fill empty seats."),
        min_value=SEATS,
        max_value=MAX_TABLES * SEATS,
        step_size=SEATS,
        required=False,
    )
    bunco_word = LineField(label=_("Your word for a bunco"), max_length=WORD_LENGTH)
    mini_word = LineField(label=_("Your word for three of another number"), max_length=WORD_LENGTH)
    prop = LineField(
        label=_("What the latest bunco gets to hold"),
        help_text=_("A bunny or a tiara. Any other prop goes with its prize, under More."),
        max_length=WORD_LENGTH,
        required=False,
    )
    shout = _checkbox(_("A bunco counts only if it is shouted"))
    notes = TextField(
        label=_("Your own sentences for the rule sheet"),
        help_text=_("Put each on a line, such as “Sixes are wild in the last round.”"),
        required=False,
    )
    round_seconds = forms.IntegerField(
        label=_("Timer, in seconds"),
        help_text=_("It rings the bell if nobody has yet."),
        min_value=SHORTEST_ROUND,
        max_value=LONGEST_ROUND,
        required=False,
    )
    one_each = _checkbox(_("One prize each, in the order above"))
    amounts_from_pot = _checkbox(_("Fixed amounts come out of the pot, even if shares total 100%"))

    def __init__(self, *, house: House, currency: str, frozen: bool, **options: Any) -> None:
        self.start, self.currency = house, currency
        super().__init__(initial=_answers(house, currency), **options)
        self.fields["stake"] = _money_field(_("Each player puts in"), currency)
        self._sections = {
            title: [name for name in asked if name != NAMED_ROLLS]
            for title, asked in questions().items()
        }
        asked = {name: each for section in questions().values() for name, each in section.items()}
        self.question_of_rolls = asked.pop(NAMED_ROLLS)
        self._settings = list(asked)
        for name, question in asked.items():
            self.fields[name] = _field_for(name, question)
            self.fields[name].disabled = frozen and name != "sets"
        if self.is_bound:
            self._keep_what_was_not_asked()

    def _keep_what_was_not_asked(self) -> None:
        """Give a field that the post lacks its stored value. A checkbox that it lacks is off."""
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, field in self.fields.items():
            stored = self.initial.get(name)
            if stored is not None and not isinstance(field, forms.BooleanField):
                data.setdefault(self.add_prefix(name), str(stored))
        self.data = data

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """Return each section's title with its fields. The first has what differs most."""
        names = {title: list(asked) for title, asked in self._sections.items()}
        first = next(iter(names.values()))
        first.insert(first.index("bell") + 1, "round_seconds")
        names[gettext("Moving and empty seats")].extend(["sit_out", "sit_out_beyond"])
        names[gettext("Your words and customs")] = [*WORDS, "notes"]
        return [(title, [self[name] for name in each]) for title, each in names.items()]

    def first_questions(self) -> list[forms.BoundField]:
        return self.sections()[0][1]

    def folds(self) -> list[Fold]:
        """Return each later section. One with an error starts open."""
        return [self._fold(title, fields) for title, fields in self.sections()[1:]]

    def pot_fold(self) -> Fold:
        fields = [self["one_each"], self["amounts_from_pot"]]
        return self._fold(gettext("More about the prizes"), fields)

    def _fold(self, title: str, fields: list[forms.BoundField]) -> Fold:
        usual = _answers(House.from_preset(self.start.preset, self.currency), self.currency)
        unusual = [_answer_in_words(each) for each in fields if _differs(each, usual)]
        return Fold(title, fields, " · ".join(unusual), any(each.errors for each in fields))

    def ignores_scoring_changes(self) -> bool:
        """Return whether a setting was changed on a page that opened before it was fixed."""
        return any(
            each.field.disabled
            and each.html_name in self.data
            and each.field.to_python(each.data) != each.field.to_python(each.initial)
            for each in self
        )

    def clean_targets(self) -> list[int]:
        """Return the numbers to roll for. It takes "1 2 3", "1, 2, 3", "123" and "1-6"."""
        text = self.cleaned_data["targets"]
        if ends := re.fullmatch(r"([1-6])\s*(?:-|–|to)\s*([1-6])", text):
            first, last = map(int, ends.groups())
            return list(range(first, last + 1) if first <= last else range(first, last - 1, -1))
        faces = re.sub(r"[\s,;.–-]", "", text)
        if not re.fullmatch(f"[1-6]{{1,{MAX_TARGETS}}}", faces):
            reason = _("List up to %(most)s numbers from 1 to 6, such as 1 2 3 4 5 6.")
            raise forms.ValidationError(reason, params={"most": MAX_TARGETS})
        return list(map(int, faces))

    def clean_notes(self) -> tuple[str, ...]:
        notes = tuple(filter(None, map(one_line, self.cleaned_data["notes"].split("\n"))))
        if len(notes) > MAX_NOTES or any(len(each) > NOTE_LENGTH for each in notes):
            reason = _("Write up to %(most)s lines, of up to %(length)s characters each.")
            raise forms.ValidationError(reason, params={"most": MAX_NOTES, "length": NOTE_LENGTH})
        return notes

    def house(
        self, prizes: tuple[Prize, ...], named_rolls: tuple[NamedRoll, ...] | None = None
    ) -> House:
        """Return the house that the answers describe, with these prizes and any new rolls."""
        data, start = self.cleaned_data, self.start
        tables = (data["sit_out_beyond"] or self.initial["sit_out_beyond"]) // SEATS
        customs = Customs(
            **{name: data[name] for name in (*WORDS, "round_seconds", "notes")},
            sit_out_beyond_tables=tables if data["sit_out"] else None,
        )
        if customs.bunco_word != start.customs.bunco_word:
            matching = with_matching_mini(customs)
            customs = matching if len(matching.mini_word) <= WORD_LENGTH else customs
        stake = minor_units(data["stake"] or 0, self.currency)
        with refusing_rule_errors():
            rules = start.rules.changed({name: data[name] for name in self._settings})
            prize_list = PrizeList(prizes, stake, data["one_each"], data["amounts_from_pot"])
        if named_rolls is not None:
            rules = replace(rules, named_rolls=named_rolls)
        return replace(
            start, rules=rules, customs=customs, prizes=prize_list, currency=self.currency
        )


def _answers(house: House, currency: str) -> dict[str, Any]:
    """Return the answers that describe a house."""
    customs = house.customs
    return {
        **house.rules.settings(),
        **{name: getattr(customs, name) for name in (*WORDS, "round_seconds")},
        "targets": " ".join(map(str, house.rules.targets)),
        "sit_out": customs.sit_out_beyond_tables is not None,
        "sit_out_beyond": (customs.sit_out_beyond_tables or 1) * SEATS,
        "notes": "\n".join(customs.notes),
        "stake": major_units(house.for_currency(currency).prizes.stake, currency) or None,
        "one_each": house.prizes.one_each,
        "amounts_from_pot": house.prizes.amounts_from_pot,
    }


def _differs(field: forms.BoundField, usual: Mapping[str, Any]) -> bool:
    value = field.value()
    return ("" if value is None else str(value).strip()) != str(usual[field.name])


def _answer_in_words(field: forms.BoundField) -> str:
    value = field.value()
    if value is True:
        return str(field.label)
    if field.name == "notes":
        count = len([each for each in value.splitlines() if each.strip()])
        text = ngettext("%(count)s line of your own", "%(count)s lines of your own", count)
        return text % {"count": count}
    if value is False or value in ("", None):
        value = gettext("No")
    answer = dict(getattr(field.field, "choices", ())).get(value, value)
    return gettext("%(question)s: %(answer)s") % {"question": field.label, "answer": answer}
