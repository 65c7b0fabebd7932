"""Defines the rules editor's forms, which ask for house rules in plain words."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.ui.forms import LineField, MoneyField, refusals_shown_on
from core.ui.money import major_units, minor_units
from core.ui.stale_forms import StaleCheckMixin
from games.nights.house import House
from games.nights.house.questions import Question, questions
from games.nights.rule_errors import refusing_rule_errors
from games.prizes.models import GIFT_LENGTH
from games.prizes.wording import category_name
from games.rules.house import MAX_TARGETS, RANGES
from games.rules.presets import Customs
from games.rules.prizes import WHOLE_POT, Category, Prize, PrizeList, TieBreak
from games.rules.seating import MAX_TABLES, SEATS

MAX_PRIZES = 12
MAX_MONEY = 1_000_000
WORD_LENGTH = 20
DRAW_AMONG_THE_REST = "draw_among_the_rest"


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
        help_text=_("A bunny, a tiara or a fuzzy die."),
        max_length=WORD_LENGTH,
        required=False,
    )
    shout = _checkbox(_("A bunco counts only if it is shouted"))
    one_each = _checkbox(_("One prize each, in the order above"))

    def __init__(self, *, house: House, currency: str, frozen: bool, **options: Any) -> None:
        self.start, self.currency = house, currency
        customs = house.customs
        initial = {
            **house.rules.settings(),
            "targets": " ".join(map(str, house.rules.targets)),
            "sit_out": customs.sit_out_beyond_tables is not None,
            "sit_out_beyond": (customs.sit_out_beyond_tables or 1) * SEATS,
            **{
                name: getattr(customs, name)
                for name in ("bunco_word", "mini_word", "prop", "shout")
            },
            "stake": major_units(house.for_currency(currency).prizes.stake, currency) or None,
            "one_each": house.prizes.one_each,
        }
        super().__init__(initial=initial, **options)
        self.fields["stake"] = _money_field(_("What each player puts into the pot"), currency)
        self._sections = questions()
        for asked in self._sections.values():
            for name, question in asked.items():
                self.fields[name] = _field_for(name, question)
                self.fields[name].disabled = frozen and name != "sets"

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """Return each section's title with its fields."""
        names = {title: list(asked) for title, asked in self._sections.items()}
        names[gettext("Moving and empty seats")].extend(["sit_out", "sit_out_beyond"])
        names[gettext("Your words")] = ["bunco_word", "mini_word", "prop", "shout"]
        return [(title, [self[name] for name in each]) for title, each in names.items()]

    def folds(self) -> list[tuple[Any, list[forms.BoundField], bool]]:
        """Return each section with whether it starts open: the first, and any with an error."""
        return [
            (title, fields, at == 0 or any(field.errors for field in fields))
            for at, (title, fields) in enumerate(self.sections())
        ]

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

    def house(self, prizes: tuple[Prize, ...]) -> House:
        """Return the house that the answers describe, with these prizes."""
        data, start = self.cleaned_data, self.start
        tables = (data["sit_out_beyond"] or self.initial["sit_out_beyond"]) // SEATS
        beyond = tables if data["sit_out"] else None
        customs = Customs(
            data["bunco_word"], data["mini_word"], data["prop"], data["shout"], beyond
        )
        with refusing_rule_errors():
            rules = start.rules.changed({name: data[name] for name in start.rules.settings()})
            prize_list = PrizeList(
                prizes, minor_units(data["stake"] or 0, self.currency), data["one_each"]
            )
        return replace(
            start, rules=rules, customs=customs, prizes=prize_list, currency=self.currency
        )


def _categories() -> list[tuple[str, Any]]:
    named = [(category.value, category_name(category)) for category in Category]
    return [
        ("", _("No prize")),
        *named,
        (DRAW_AMONG_THE_REST, _("Lucky draw, among those with no prize")),
    ]


class PrizeForm(forms.Form):
    """Asks for one prize. Once it is valid, `prize` holds it, or None if it was left empty."""

    category = forms.ChoiceField(label=_("For"), choices=_categories, required=False)
    kind = forms.ChoiceField(
        label=_("The winner gets"),
        initial="gift",
        choices=[
            ("gift", _("A gift")),
            ("amount", _("An amount of money")),
            ("share", _("A share of the pot")),
        ],
    )
    worth = LineField(
        label=_("What, or how much?"),
        max_length=GIFT_LENGTH,
        required=False,
    )
    tie = forms.ChoiceField(
        label=_("If it is tied"),
        initial=TieBreak.ROLL_OFF.value,
        choices=[
            (TieBreak.ROLL_OFF.value, _("Roll off")),
            (TieBreak.SPLIT.value, _("Split it")),
            (TieBreak.COUNT_BACK.value, _("Count back: wins, buncos, points")),
        ],
    )

    def __init__(self, *, currency: str, **options: Any) -> None:
        super().__init__(**options)
        self.currency = currency
        self.prize: Prize | None = None
        hint = gettext("The gift’s name, the amount in %(currency)s, or the percentage.")
        self.fields["worth"].help_text = hint % {"currency": currency}

    @staticmethod
    def initial_for(prize: Prize, currency: str) -> dict[str, object]:
        """Return the initial data that shows this prize in the form."""
        kind = "share" if prize.share else "amount" if prize.amount else "gift"
        worth = {
            "share": prize.share,
            "amount": major_units(prize.amount, currency),
            "gift": prize.gift,
        }
        category = DRAW_AMONG_THE_REST if prize.empty_handed else prize.category.value
        return {"category": category, "kind": kind, "worth": worth[kind], "tie": prize.tie.value}

    @property
    def title(self) -> str:
        """Return the heading of this prize's fold: its category, or an offer to add one."""
        return str(dict(_categories()).get(self["category"].value() or "-", _("Add a prize")))

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not data["category"]:
            return
        try:
            reward = self._reward(data["kind"], data["worth"])
        except forms.ValidationError as error:
            self.add_error("worth", error)
            return
        rest = data["category"] == DRAW_AMONG_THE_REST
        category = Category.DRAW if rest else Category(data["category"])
        with refusals_shown_on(self, **{"": "tie"}), refusing_rule_errors():
            self.prize = Prize(category, tie=TieBreak(data["tie"]), empty_handed=rest, **reward)

    def _reward(self, kind: str, worth: str) -> dict[str, Any]:
        if kind == "gift":
            return {"gift": worth}
        number = worth.strip("%$€£¥ ")
        if kind == "share":
            return {"share": forms.IntegerField(min_value=1, max_value=WHOLE_POT).clean(number)}
        amount: Decimal | None = _money_field("", self.currency).clean(number)
        if not amount:
            raise forms.ValidationError(_("Enter the amount."))
        return {"amount": minor_units(amount, self.currency)}


PrizeForms = forms.formset_factory(
    PrizeForm, extra=2, max_num=MAX_PRIZES, absolute_max=MAX_PRIZES, validate_max=True
)
