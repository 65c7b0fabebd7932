"""House rules as questions in plain words."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision
from django import forms
from django.utils.translation import gettext_lazy as _

from core.ui.forms import LineField, refusals_shown_on
from core.ui.money import major_units, minor_units
from games.nights.house import House
from games.nights.refusals import by_the_rules
from games.prizes.models import GIFT_LENGTH
from games.prizes.wording import category_name
from games.rules.house import MAX_POINTS, MAX_SETS, MAX_TARGETS
from games.rules.presets import Customs
from games.rules.prizes import WHOLE_POT, Category, Prize, PrizeList, TieBreak

MAX_PRIZES = 12
MAX_MONEY = 1_000_000
WORD_LENGTH = 20
DRAW_AMONG_THE_REST = "draw_among_the_rest"


def _choice(label: Any, **choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(choices.items()), widget=forms.RadioSelect({"class": "choices"})
    )


def _tick(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class MoneyField(forms.DecimalField):
    def __init__(self, label: Any, currency: str) -> None:
        places = get_currency_precision(currency)
        widget = forms.TextInput({"inputmode": "decimal"})
        super().__init__(
            label=label,
            min_value=0,
            max_value=MAX_MONEY,
            decimal_places=places,
            required=False,
            widget=widget,
        )


class RulesForm(forms.Form):
    """Each scoring field has its setting's name."""

    sets = forms.IntegerField(
        label=_("Sets"),
        help_text=_("How many times you go through the numbers."),
        min_value=1,
        max_value=MAX_SETS,
    )
    targets = forms.CharField(label=_("Numbers to roll for, in order"), max_length=10 * MAX_TARGETS)
    goal = forms.IntegerField(label=_("Points to reach"), min_value=1, max_value=MAX_POINTS)
    bunco_points = forms.IntegerField(
        label=_("Points for a bunco"), min_value=1, max_value=MAX_POINTS
    )
    mini_points = forms.IntegerField(
        label=_("Points for three of another number"), min_value=0, max_value=MAX_POINTS
    )
    mini_keeps_turn = _tick(_("After three of another number, she rolls again"))
    wipeout = _tick(_("Three ones wipe out the team’s score"))
    bell = _choice(
        _("Who rings the bell?"),
        head=_("The head table, on reaching the points"),
        any=_("Any table that reaches the points"),
        host=_("Only the host, or her timer"),
    )
    tables_stop_at_goal = _tick(_("Other tables stop when they reach the points too"))
    after_bell = _choice(
        _("When the bell rings"),
        stop=_("Everyone stops at once"),
        finish_turn=_("Whoever has the dice finishes her turn"),
    )
    everyone_rolls = _tick(_("Everyone gets at least one turn, even after the bell"))
    tie = _choice(
        _("A tied table"),
        one_die=_("Rolls one die for each team"),
        go_around=_("Goes around once more"),
    )
    rotation = _choice(
        _("Who moves?"),
        classic=_("Winners go up. Head table losers go to the last table"),
        ladder=_("Winners go up, and losers go down"),
        winners_ring=_("Winners go on to the next table"),
        losers_ring=_("Losers go on to the next table"),
    )
    ghost_credit = _choice(
        _("A ghost’s bunco goes on"), partner=_("Its partner’s card"), nobody=_("Nobody’s card")
    )

    sit_out = _tick(_("Extra players sit out in turn, instead of playing with ghosts"))
    bunco_word = LineField(label=_("Your word for a bunco"), max_length=WORD_LENGTH)
    mini_word = LineField(label=_("Your word for three of another number"), max_length=WORD_LENGTH)
    prop = LineField(
        label=_("What the latest bunco gets to hold"),
        help_text=_("A bunny, a tiara or a fuzzy die."),
        max_length=WORD_LENGTH,
        required=False,
    )
    shout = _tick(_("A bunco counts only if it is shouted"))
    one_each = _tick(_("One prize each, in the order above"))

    def __init__(self, *, house: House, currency: str, frozen: bool, **options: Any) -> None:
        self.start, self.currency = house, currency
        customs = house.customs
        initial = {
            **house.rules.settings(),
            "targets": " ".join(map(str, house.rules.targets)),
            "sit_out": customs.sit_out_beyond_tables is not None,
            **{
                name: getattr(customs, name)
                for name in ("bunco_word", "mini_word", "prop", "shout")
            },
            "stake": major_units(house.prizes.stake, currency) or None,
            "one_each": house.prizes.one_each,
        }
        super().__init__(initial=initial, **options)
        self.fields["stake"] = MoneyField(_("What each player puts into the pot"), currency)
        for name in house.rules.settings():
            self.fields[name].disabled = frozen and name != "sets"

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        names = {
            _("Length"): "sets targets",
            _("Scoring"): "goal bunco_points mini_points mini_keeps_turn wipeout",
            _("The bell and ties"): "bell tables_stop_at_goal after_bell everyone_rolls tie",
            _("Moving and empty seats"): "rotation ghost_credit sit_out",
            _("Your words"): "bunco_word mini_word prop shout",
        }
        return [(title, [self[name] for name in each.split()]) for title, each in names.items()]

    def clean_targets(self) -> list[int]:
        """Takes "1 2 3", "1, 2, 3", "123" and "1-6"."""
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
        data, start = self.cleaned_data, self.start
        beyond = (start.customs.sit_out_beyond_tables or 1) if data["sit_out"] else None
        customs = Customs(
            data["bunco_word"], data["mini_word"], data["prop"], data["shout"], beyond
        )
        with by_the_rules():
            rules = start.rules.changed({name: data[name] for name in start.rules.settings()})
            prize_list = PrizeList(
                prizes, minor_units(data["stake"] or 0, self.currency), data["one_each"]
            )
        return replace(start, rules=rules, customs=customs, prizes=prize_list)


def _categories() -> list[tuple[str, Any]]:
    named = [(category.value, category_name(category)) for category in Category]
    return [
        ("", _("No prize")),
        *named,
        (DRAW_AMONG_THE_REST, _("Lucky draw, among those with no prize")),
    ]


class PrizeForm(forms.Form):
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
        help_text=_("The gift’s name, the amount, or the percentage."),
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

    @staticmethod
    def initial_for(prize: Prize, currency: str) -> dict[str, object]:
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
        with refusals_shown_on(self, **{"": "tie"}), by_the_rules():
            self.prize = Prize(category, tie=TieBreak(data["tie"]), empty_handed=rest, **reward)

    def _reward(self, kind: str, worth: str) -> dict[str, Any]:
        if kind == "gift":
            return {"gift": worth}
        number = worth.strip("%$€£¥ ")
        if kind == "share":
            return {"share": forms.IntegerField(min_value=1, max_value=WHOLE_POT).clean(number)}
        amount: Decimal | None = MoneyField("", self.currency).clean(number)
        if not amount:
            raise forms.ValidationError(_("Enter the amount."))
        return {"amount": minor_units(amount, self.currency)}


PrizeForms = forms.formset_factory(
    PrizeForm, extra=2, max_num=MAX_PRIZES, absolute_max=MAX_PRIZES, validate_max=True
)
