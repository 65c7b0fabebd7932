"""Lists what a prize can be for, in one house's words.

A choice is a category, such as `most_wins`, or a category and its `of`, such as `fewest:points`. A
named roll goes by its place in the editor, as in `last:1`, so that its prizes follow a new name.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.prizes.wording import prize_purpose
from games.rules.named_rolls import COUNTS, ROLLS
from games.rules.presets import Customs
from games.rules.prizes import OF_A_COUNT, OF_A_ROLL, SPELLED_OUT, Category, Prize

SHORT_FORMS = {spelled: category for category, spelled in SPELLED_OUT.items()}
NEED_AN_OF = (*OF_A_COUNT, *OF_A_ROLL)


@dataclass(frozen=True)
class PrizeChoices:
    """Holds the choices. `rolls` has each named roll's name by its place, or "" if it has gone."""

    customs: Customs = field(default_factory=Customs)
    rolls: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def groups(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Return each group's heading with its values and labels."""
        alone = [each for each in Category if each not in (*SPELLED_OUT, *NEED_AN_OF)]
        groups = [
            (_("The most"), [(Category.MOST, of) for of in COUNTS]),
            *(
                (name or _("A roll that was removed"), [(each, at) for each in NEED_AN_OF])
                for at, name in self.rolls.items()
            ),
            (_("The last"), [(Category.LAST, of) for of in ROLLS]),
            (_("The first"), [(Category.FIRST, of) for of in ROLLS]),
            (_("Other prizes"), [(each, "") for each in alone]),
            (_("The fewest"), [(Category.FEWEST, of) for of in COUNTS]),
            (_("Everyone picks a gift"), [(Category.ORDER, of) for of in COUNTS]),
        ]
        return [(heading, [self._option(*each) for each in pairs]) for heading, pairs in groups]

    @cached_property
    def labels(self) -> dict[str, str]:
        return {value: label for _heading, options in self.groups for value, label in options}

    def value_of(self, prize: Prize) -> str:
        """Return the choice that shows this prize."""
        places = {name: at for at, name in self.rolls.items()}
        return _value(prize.kind, places.get(prize.about, prize.about))

    def read(self, value: str) -> tuple[Category, str]:
        """Return the category and the `of` of one of these choices."""
        category, _colon, of = value.partition(":")
        return Category(category), self.rolls.get(of, of)

    def _option(self, kind: Category, of: str) -> tuple[str, str]:
        about = self.rolls.get(of, of) or _("removed roll")
        return _value(kind, of), prize_purpose(Prize(kind, of=about), self.customs)


def _value(kind: Category, of: str) -> str:
    return str(SHORT_FORMS.get((kind, of), f"{kind}:{of}" if of else kind))


def spelled_out(prize: Prize) -> Prize:
    """Return the prize under its general category, so that two ways to write it are equal."""
    return replace(prize, category=prize.kind, of=prize.about)
