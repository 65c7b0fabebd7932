"""These filters describe a player, her prizes and her ranks, for her history and her recap."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.players.models import Player
from core.ui.money import format_money
from games.nights.house import House
from games.prizes.models import Share
from games.prizes.wording import award_name, with_gift
from league.history.recaps import recaps_are_outdated
from league.history.rounds import HerRound
from league.history.wording import count_in_words
from league.people.claiming import claimable
from league.seasons.models import Standing

register = template.Library()
register.filter(recaps_are_outdated)


@register.filter
def has_an_owner(player: Player) -> bool:
    """Return whether the player is in someone's history already, by her address or by a claim."""
    return not claimable(player.venue).filter(pk=player.pk).exists()


@register.filter
def reward(share: Share) -> str:
    """Return the money that she won, the gift, or both. It is empty if there was neither."""
    gift = share.award.gift
    return with_gift(format_money(share.amount, share.award), gift) if share.amount else gift


@register.filter
def rolls_in_words(played: HerRound, house: House) -> list[str]:
    """Return the buncos and the named rolls of a round, such as "2 Bunkos" and "1 Traveler"."""
    counts = {"buncos": played.buncos, **played.named}
    return [count_in_words(count, of, house.customs) for of, count in counts.items() if count]


@register.filter
def prize_in_words(share: Share) -> str:
    """Return the name of the prize, with its reward in parentheses if it has one."""
    name, won = award_name(share.award), reward(share)
    words = f"{name} ({won})" if won else name
    if share.award.was_given_unearned:
        return _("%(prize)s, which the host gave out since nobody earned it") % {"prize": words}
    return words


@register.filter
def rank_in_words(row: Standing) -> str:
    """Tell her where she stands in a season, or how many nights it takes to be ranked."""
    season = row.season
    if not row.rank:
        text = _("You will have a rank in “%(season)s” once you have played %(nights)s nights.")
        return text % {"season": season.name, "nights": season.scheme.minimum}
    text = ngettext(
        "You are number %(rank)s in “%(season)s”, with %(points)s point.",
        "You are number %(rank)s in “%(season)s”, with %(points)s points.",
        row.points,
    )
    return text % {"rank": row.rank, "season": season.name, "points": row.points}
