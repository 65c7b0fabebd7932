"""Says how each prize stands, and what the host has yet to put right."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.ui.money import format_money
from games.nights.house import House
from games.nights.models import Card, Night
from games.prizes.awarding import award_prizes, awards_of
from games.prizes.holdings import Holding, holdings_at, payouts_at, sort_into_holdings
from games.prizes.models import Award, Payout
from games.prizes.pots import account_for, pot_account, pot_in_words
from games.prizes.wording import award_name, award_reward, why_not_given, with_gift

NAMES_SHOWN = 6


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + ("…" if len(names) > NAMES_SHOWN else "")


def _about(prize: Award | Holding, sentences: Iterable[str]) -> str:
    name = award_name(prize) if isinstance(prize, Award) else prize.prize_name
    words = {"prize": name, "news": " ".join(sentences)}
    return _("%(prize)s: %(news)s") % words


def state_in_words(award: Award) -> str:
    """Return who has an award and what it is worth, or why nobody has it."""
    words = {"names": _listed([each.name for each in award.players]), "reward": award_reward(award)}
    if award.is_left_out or award.awaits_choice:
        return why_not_given(award)
    if award.is_an_order:
        return _("The order is %(names)s.") % words
    if award.is_given:
        return _("It is awarded to %(names)s (%(reward)s).") % words
    if award.is_tied:
        return _("It is tied between %(names)s (%(reward)s).") % words
    if award.is_unclaimed:
        return _("It is unclaimed (%(reward)s).") % words
    return _("It waits for another prize’s tie (%(reward)s).") % words


def doubts_about(award: Award, *, with_worth: bool = True) -> list[str]:
    """Return a sentence for each reason why an award is flagged."""
    doubts = []
    if award.has_lost_a_winner:
        doubts.append(_("Its winner no longer has a card."))
    if award.has_too_few_players:
        text = _("This prize needs %(count)s players, and there are now fewer cards than that.")
        doubts.append(text % {"count": award.prize.min_players})
    if award.has_other_leaders:
        text = _("Since this was awarded, the cards have changed. They now name: %(names)s.")
        doubts.append(text % {"names": _listed(award.leader_names) or _("nobody")})
    if award.has_other_worth and with_worth:
        text = _("The pot has changed, and now makes this prize %(amount)s.")
        doubts.append(text % {"amount": format_money(award.worth_now or 0, award)})
    return doubts


def payout_reward(payout: Payout) -> str:
    """Return the money, the gift or both that a payout moved."""
    return _money_and_gift(abs(payout.amount), bool(payout.gifts), payout)


def holding_reward(holding: Holding) -> str:
    """Return all that a player has been handed of a prize."""
    return _money_and_gift(holding.paid, holding.has_gift, holding.payouts[-1])


def _money_and_gift(amount: int, has_gift: bool, payout: Payout) -> str:
    gift = (payout.gift or _("the gift")) if has_gift else ""
    return with_gift(format_money(amount, payout) if amount else "", gift)


def difference_in_words(holding: Holding) -> str:
    """Return what a player was handed, and what to pay her or collect from her because of it."""
    if not holding.handed_over:
        return ""
    money = {"pay": holding.to_pay, "collect": holding.to_collect}
    words = {name: format_money(each, holding.payouts[0]) for name, each in money.items()}
    words |= {"name": holding.name, "paid": holding_reward(holding)}
    if holding.owes_gift and holding.share and holding.paid:
        text = _("%(name)s was handed %(paid)s, but the gift is no longer part of this prize.")
    elif holding.owes_gift:
        text = _("%(name)s was handed %(paid)s, which is no longer her prize.")
    elif holding.to_pay and holding.is_to_settle_now:
        text = _("%(name)s was handed %(paid)s. Pay her %(pay)s more.")
    elif holding.share and holding.to_collect:
        text = _("%(name)s was handed %(paid)s. Collect %(collect)s from her.")
    elif holding.to_collect and holding.award and holding.award.is_given:
        text = _("%(name)s was handed %(paid)s, but this is no longer her prize.")
    elif holding.to_collect and holding.is_withdrawn:
        text = _("%(name)s was handed %(paid)s, but the night no longer has this prize.")
    elif holding.to_collect:
        text = _("%(name)s was handed %(paid)s. Collect it, unless she wins this prize again.")
    elif holding.is_owed_gift:
        text = _("%(name)s was handed %(paid)s, and has yet to get the gift.")
    else:
        text = _("%(name)s was handed %(paid)s.")
    return text % words


def pot_mismatch(night: Night, awards: Iterable[Award]) -> str:
    """Return a sentence if the prizes that the pot pays do not add up to what it gives them."""
    prize_list = House.stored(night.rules).prizes
    players = prize_list.stake and Card.objects.filter(entrant__night=night).count()
    if not players or not (account := account_for(prize_list, players, awards)):
        return ""
    pot = prize_list.pot(players, night.seed)
    prizes, due = account.prizes + account.unwon, pot.stakes + pot.short - pot.kitty
    if prizes == due:
        return ""
    if account.has_kitty:
        text = _("The prizes total %(prizes)s, but the pot now gives them %(pot)s.")
    else:
        text = _("The prizes total %(prizes)s, but the pot is %(pot)s.")
    return text % {
        "prizes": format_money(prizes, night.event),
        "pot": format_money(due, night.event),
    }


def award_in_words(award: Award, holdings: Iterable[Holding], *, with_worth: bool = True) -> str:
    """Return all that the host should know about one award."""
    handed = [each for each in holdings if each.award == award and each.handed_over]
    said = map(difference_in_words, handed[:NAMES_SHOWN])
    return _about(
        award, [state_in_words(award), *doubts_about(award, with_worth=with_worth), *said]
    )


def prizes_in_words(night: Night) -> list[str]:
    """Bring a finished night's awards up to date, and return how each one then stands."""
    award_prizes(night)
    awards = list(awards_of(night))
    holdings = holdings_at(night.event, awards)
    # A new pot changes every prize, so one sentence says it for them all.
    said = [award_in_words(each, holdings, with_worth=False) for each in awards]
    pot = pot_in_words(pot_account(night, awards), night.event)
    return list(filter(None, [*said, pot_mismatch(night, awards), pot]))


def prizes_to_check(events: Sequence[Event]) -> list[tuple[Event, list[str]]]:
    """Return the events that have a flagged prize or a difference to settle, with the reasons."""
    awards, payouts = defaultdict(list), defaultdict(list)
    found = Award.objects.filter(night__in=[each.pk for each in events])
    for award in found.select_related("night__event__venue", "night__rules").prefetch_related(
        "leaders", "shares__entrant"
    ):
        awards[award.night_id].append(award)
    for payout in payouts_at(events):
        payouts[payout.event_id].append(payout)
    reasons = ((each, _to_check(each, awards[each.pk], payouts[each.pk])) for each in events)
    return [(event, said) for event, said in reasons if said]


def _to_check(event: Event, awards: list[Award], payouts: list[Payout]) -> list[str]:
    holdings = sort_into_holdings(event, awards, payouts)
    flagged = [each for each in awards if each.is_flagged]
    others = [each for each in holdings if each.differs and each.award not in flagged]
    return [
        *(award_in_words(each, holdings) for each in flagged),
        *(_about(each, [difference_in_words(each)]) for each in others),
    ]
