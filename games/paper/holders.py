"""Stores who got each first and each last on a night that has only cards."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from games.nights.hosting.holders import name_holder_of
from games.nights.house import House
from games.nights.house.words import roll_word
from games.nights.log_actions import roll_phrase
from games.nights.models import Entrant, NamedHolder, Night
from games.paper import log_actions
from games.paper.boxes import Figures, field_name
from games.rules.prizes import OF_A_ROLL, Category


class Feat(NamedTuple):
    """Names the first or the last of one kind of roll."""

    of: str
    is_last: bool = True

    @property
    def field(self) -> str:
        if self == LAST_BUNCO:
            return "holder"
        return f"{'last' if self.is_last else 'first'}_{field_name(self.of)}"


LAST_BUNCO = Feat("buncos")


def feats_of(house: House) -> dict[Feat, str]:
    """Return the last bunco, and each other first and last that has a prize, with its question."""
    props = {LAST_BUNCO: house.customs.prop}
    for prize in house.prizes.prizes:
        if prize.kind in OF_A_ROLL:
            feat = Feat(prize.about, prize.kind is Category.LAST)
            props[feat] = prize.prop or props.get(feat, "")
    return {feat: _question(feat, prop, house) for feat, prop in props.items()}


def _question(feat: Feat, prop: str, house: House) -> str:
    if prop:
        return _("Who held the %(prop)s at the end?") % {"prop": prop.lower()}
    text = _("Who had the last %(roll)s?") if feat.is_last else _("Who had the first %(roll)s?")
    return text % {"roll": roll_word(feat.of, house.customs)}


def named_holders(night: Night) -> dict[Feat, Entrant]:
    """Return whom the host has named for each first and last."""
    rows = NamedHolder.objects.filter(entrant__night=night).select_related("entrant").order_by("pk")
    named = {Feat(each.of, each.is_last): each.entrant for each in rows}
    return named | ({LAST_BUNCO: night.prop_holder} if night.prop_holder else {})


def holders_ruled_out(
    night: Night, before: Mapping[int, Figures], after: Mapping[int, Figures]
) -> dict[Feat, Entrant]:
    """Return each named holder whose card had her roll, and is losing it. Cards go by entrant."""
    return {
        feat: entrant
        for feat, entrant in named_holders(night).items()
        if entrant.pk in before.keys() & after.keys()
        and before[entrant.pk].count(feat.of)
        and not after[entrant.pk].count(feat.of)
    }


def set_holders(
    night: Night, holders: Mapping[Feat, Entrant | None], with_cards: Collection[int], by: User
) -> None:
    """Name or clear these holders. Any other stays, unless her card is gone.

    The last bunco is stored on the night itself, and is left to the caller.
    """
    before = named_holders(night)
    gone = {feat: None for feat, entrant in before.items() if entrant.pk not in with_cards}
    for feat, entrant in {**gone, **holders}.items():
        if feat == LAST_BUNCO or entrant == before.get(feat):
            continue
        if entrant:
            name_holder_of(entrant, feat.of, is_last=feat.is_last, by=by)
        else:
            NamedHolder.objects.filter(entrant__night=night, **feat._asdict()).delete()
            action = log_actions.LAST_CLEARED if feat.is_last else log_actions.FIRST_CLEARED
            record(by, action, night, roll=roll_phrase(feat.of, night))
