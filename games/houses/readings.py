"""Says how each line of prizes was read, what it pays tonight, and what is left or short."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.ui.money import Priced, format_money
from games.nights.house import House
from games.prizes.wording import prize_name, tie_rule
from games.rules.prizes import Pot, Prize


def prize_reading(prize: Prize, pays: int | None, house: House, priced: Priced) -> str:
    """Return a prize in words, with all that its fold holds. `pays` is its money tonight."""
    gets = []
    if prize.share:
        share = _("%(share)s%% of the pot")
        fixed_come_first = house.prizes.pot_pays_fixed_amounts and any(
            each.amount for each in house.prizes.prizes
        )
        if pays is not None and fixed_come_first:
            share = _("%(share)s%% of what the fixed amounts leave, which is %(money)s")
        elif pays is not None:
            share = _("%(share)s%% of the pot, which is %(money)s")
        gets.append(share % {"share": prize.share, "money": format_money(pays or 0, priced)})
    elif prize.amount:
        gets.append(_("%(money)s in cash") % {"money": format_money(prize.amount, priced)})
    if prize.gift or not gets:
        gets.append(_("the gift “%(gift)s”") % {"gift": prize.gift} if prize.gift else _("a gift"))
    words = {"prize": prize_name(prize, house.customs), "first": gets[0], "second": gets[-1]}
    line = _("%(prize)s: %(first)s, and %(second)s") if gets[1:] else _("%(prize)s: %(first)s")
    return " · ".join([line % words, *_details(prize, house)])


def _details(prize: Prize, house: House) -> list[str]:
    cannot_be_won = prize.about == "wipeouts" and not house.rules.wipeout
    details = [
        prize.prop and _("Its holder keeps “%(prop)s”") % {"prop": prize.prop},
        prize.by_round and _("Goes by round"),
        tie_rule(prize, house.customs),
        prize.min_players and _("Only with %(count)s or more") % {"count": prize.min_players},
        cannot_be_won and _("Turn on wipeouts under Scoring, or nobody will have any"),
    ]
    return [each for each in details if isinstance(each, str) and each]


def pot_reading(pot: Pot, players: int, priced: Priced) -> str:
    """Return where the money comes from, and what is left or short. It is "" with no money."""
    figures = {
        "stakes": pot.stakes,
        "prizes": sum(filter(None, pot.amounts)),
        "kitty": pot.kitty,
        "short": pot.short,
        "outside": pot.outside,
    }
    money = {name: format_money(amount, priced) for name, amount in figures.items()}
    if not pot.stakes:
        alone = _("The prizes come to %(prizes)s, and nobody pays into a pot.")
        return alone % money if figures["prizes"] else ""
    sentences = [
        ngettext(
            "%(count)s player puts in %(stakes)s, and the prizes come to %(prizes)s.",
            "%(count)s players put in %(stakes)s, and the prizes come to %(prizes)s.",
            players,
        )
    ]
    if pot.outside:
        sentences.append(_("Of that, %(outside)s comes from outside the pot."))
    if pot.short:
        sentences.append(_("The pot is %(short)s short."))
    else:
        sentences.append(_("%(kitty)s stays in the kitty.") if pot.kitty else _("Nothing is left."))
    return " ".join(sentences) % {**money, "count": players}
