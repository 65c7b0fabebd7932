"""Defines the editor's line for one prize: what it is for, and what the winner gets."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.ui.forms import LineField, refusals_shown_on
from core.ui.locales import USUAL_LOCALE
from core.venues.models import Venue
from games.houses.limits import MAX_MIN_PLAYERS, MAX_PRIZES, PROP_LENGTH, TITLE_LENGTH
from games.houses.prize_choices import NEED_AN_OF, PrizeChoices, spelled_out
from games.houses.worth import Worth, read_worth, write_worth
from games.nights.rule_errors import refusing_rule_errors
from games.prizes.models import GIFT_LENGTH
from games.prizes.wording import place_name
from games.rules.house import HouseRules
from games.rules.named_rolls import NamedRoll
from games.rules.prizes import MAX_PLACE, Category, Prize, TieBreak

DRAW_AMONG_THE_REST = "draw_among_the_rest"
# The fields that fold under the line, each with the kinds of prize that have it, unless all do.
RARER = {
    "title": "",
    "place": "most fewest",
    "prop": "last",
    "by_round": "last",
    "empty_handed": "draw",
    "lowest_first": "order",
    "tie": "most fewest first last even",
    "min_players": "",
}
USUAL = Prize(Category.DRAW)


class PrizeForm(forms.Form):
    """Asks for one prize. Once it is valid, `prize` holds it, or None if it was left empty."""

    category = forms.CharField(label=_("For"), required=False)
    worth = LineField(label=_("The winner gets"), max_length=2 * GIFT_LENGTH, required=False)
    place = forms.TypedChoiceField(
        label=_("Place"),
        choices=lambda: [(each, place_name(each)) for each in range(1, MAX_PLACE + 1)],
        coerce=int,
        required=False,
    )
    prop = LineField(
        label=_("What its holder keeps until someone takes it"),
        max_length=PROP_LENGTH,
        required=False,
    )
    by_round = forms.BooleanField(
        label=_("All who got one in the latest round are tied for it"), required=False
    )
    empty_handed = forms.BooleanField(
        label=_("Only among those who won nothing else"), required=False
    )
    lowest_first = forms.BooleanField(label=_("The lowest picks first"), required=False)
    tie = forms.TypedChoiceField(
        label=_("If it is tied"),
        choices=[
            (TieBreak.ROLL_OFF.value, _("Roll off")),
            (TieBreak.SPLIT.value, _("Split it")),
            (TieBreak.COUNT_BACK.value, _("Count back, from wins to points")),
        ],
        coerce=TieBreak,
        required=False,
    )
    min_players = forms.IntegerField(
        label=_("Leave it out with fewer players than"),
        min_value=0,
        max_value=MAX_MIN_PLAYERS,
        required=False,
    )

    def __init__(
        self,
        *,
        currency: str,
        locale: str = USUAL_LOCALE,
        choices: PrizeChoices | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.currency, self.choices = currency, choices or PrizeChoices()
        self.priced = Venue(currency=currency, locale=locale)
        self.prize: Prize | None = None
        self.fields["title"] = LineField(
            label=_("Your own name for it"), max_length=TITLE_LENGTH, required=False
        )

    @staticmethod
    def initial_for(
        prize: Prize,
        currency: str,
        locale: str = USUAL_LOCALE,
        choices: PrizeChoices | None = None,
    ) -> dict[str, object]:
        """Return the initial data that shows this prize in the form."""
        worth = Worth(prize.amount, prize.share, prize.gift)
        return {
            **{name: getattr(prize, name) or None for name in RARER},
            "category": (choices or PrizeChoices()).value_of(prize),
            "worth": write_worth(worth, Venue(currency=currency, locale=locale)),
            "tie": prize.tie.value,
        }

    @property
    def title(self) -> str:
        """Return what the prize is for, or "A prize" if she has yet to say."""
        return self.choices.labels.get(self["category"].value(), gettext("A prize"))

    @property
    def problems(self) -> list[str]:
        """Return every error, with its field's label if that is folded away."""
        return [
            f"{self[name].label}: {error}" if name in RARER else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    @property
    def starts_open(self) -> bool:
        return bool(RARER.keys() & self.errors.keys())

    def rarer_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Return each field of the fold, with the kinds of prize that have it."""
        return [(self[name], kinds) for name, kinds in RARER.items()]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        rarer = {name: data[name] for name in RARER if data[name] not in (None, "")}
        rarer = {name: value for name, value in rarer.items() if value != getattr(USUAL, name)}
        if data["category"] == DRAW_AMONG_THE_REST:
            data["category"], rarer["empty_handed"] = Category.DRAW.value, True
        if not (data["category"] or data["worth"] or rarer):
            return
        try:
            worth = self._worth(data["worth"])
        except forms.ValidationError as error:
            self.add_error("worth", error)
            return
        if data["category"] not in self.choices.labels:
            self.add_error("category", _("Choose what this prize is for, or remove it."))
            return
        category, of = self.choices.read(data["category"])
        if category in NEED_AN_OF and not of:
            self.add_error("category", _("Its roll was removed. Choose again, or remove it."))
            return
        with refusals_shown_on(self, **{"": "tie"}), refusing_rule_errors():
            self.prize = self._checked(Prize(category, of=of, **worth._asdict(), **rarer))

    def _checked(self, prize: Prize) -> Prize:
        """Return the prize. A category such as `most_wins` is spelled out if it says any more."""
        rolls = tuple(NamedRoll(name, ()) for name in self.choices.rolls.values())
        prize.check(HouseRules(named_rolls=rolls))
        return spelled_out(prize) if prize.place > 1 or prize.prop or prize.by_round else prize

    def _worth(self, text: str) -> Worth:
        """Read the text. A post may say in `kind` that it is an `amount` or a `share`."""
        kind = self.data.get(self.add_prefix("kind"))
        if kind == "share":
            with suppress(ValueError):
                text = f"{int(text)}%"
        worth = read_worth(text, self.priced)
        if kind in ("amount", "share") and not getattr(worth, kind):
            raise forms.ValidationError(_("Enter a number."))
        return worth


PrizeForms = forms.formset_factory(
    PrizeForm, extra=0, max_num=MAX_PRIZES, absolute_max=2 * MAX_PRIZES
)
