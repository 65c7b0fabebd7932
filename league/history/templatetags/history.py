"""These filters describe a player, her prizes and her ranks, for her history and her recap."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.players.models import Player
from core.ui.money import format_money
from games.prizes.models import Share
from games.prizes.wording import category_name
from league.people.claiming import claimable
from league.seasons.models import Standing

register = template.Library()


@register.filter
def has_an_owner(player: Player) -> bool:
    """Return whether the player is in someone's history already, by her address or by a claim."""
    return not claimable(player.venue).filter(pk=player.pk).exists()


@register.filter
def reward(share: Share) -> str:
    """Return the money that she won, or else the gift. It is empty if there was neither."""
    return format_money(share.amount, share.award) if share.amount else share.award.gift


@register.filter
def prize_in_words(share: Share) -> str:
    """Return the name of the prize, with its reward in parentheses if it has one."""
    name, won = category_name(share.award.category), reward(share)
    return f"{name} ({won})" if won else name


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
