"""Saves and corrects the scorecards of a night that was played wholly on paper."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.events.planning import close_booking
from bookings.reservations.checkin import arrived
from bookings.reservations.walk_ins import admit_all
from core.accounts.models import User
from core.audit.recording import record
from core.players.models import Player
from core.refusal import Refused
from games.nights import models
from games.nights.hosting.effects import take_ending_steps
from games.nights.hosting.rounds import announce_results, send_finished_webhook
from games.nights.hosting.starting import enroll, prepare_night
from games.nights.house import House
from games.nights.storage.cards import night_cards
from games.nights.storage.locks import lock_night
from games.paper import log_actions
from games.paper.boxes import Figures
from games.paper.holders import LAST_BUNCO, Feat, holders_ruled_out, set_holders
from games.paper.log_actions import card_phrase
from games.rules.cards import Card, Extras
from games.rules.movement.roster import MIN_PLAYERS
from games.rules.seating import SEATS

NAMES_IN_A_WARNING = 8


def warnings_about(cards: Sequence[tuple[str, Card]]) -> list[str]:
    """Return a warning for each place where wins and losses do not add up.

    Sit-outs can explain that, so it is not an error.
    """
    if not cards:
        return []
    ((usual, _count),) = Counter(card.wins + card.losses for _name, card in cards).most_common(1)
    found = [
        _("%(name)s’s wins and losses make %(hers)s rounds, but most cards make %(usual)s.")
        % {"name": name, "hers": card.wins + card.losses, "usual": usual}
        for name, card in cards
        if card.wins + card.losses != usual
    ][:NAMES_IN_A_WARNING]
    total = sum((card for _name, card in cards), Card())
    # Each ghost's rounds are on nobody's card, and can tip the totals either way.
    if abs(total.wins - total.losses) > -len(cards) % SEATS * usual:
        text = _("There are %(wins)s wins and %(losses)s losses in all, but they should be equal.")
        found.append(text % {"wins": total.wins, "losses": total.losses})
    return found


@transaction.atomic
def key_in(
    event: Event,
    cards: Mapping[Player, Card],
    holder: Player | None,
    *,
    by: User,
    extras: Mapping[Player, Extras] | None = None,
    holders: Mapping[Feat, Player | None] | None = None,
) -> None:
    """End the night with these cards, or correct one that was keyed in before.

    `holder` had the last bunco, and `holders` the other firsts and lasts. Any of those, and any of
    a player's extras, stays as it was unless it is given.
    """
    night = prepare_night(event)
    _check_can_key_in(night, cards, holder)
    for feat, player in (holders := holders or {}).items():
        if player and player not in cards:
            raise Refused("no_card", _("She has no card."), field=feat.field)
    if not night.is_finished:
        models.Ending(night=night, booking_was_closed=night.event.booking_closed).save()
    entrants = _enroll_card_owners(event, night, cards)
    before, after = {each.pk: Figures.stored(each) for each in night_cards(night)}, {}
    for player, card in cards.items():
        kept = before.get(pk := entrants[player.pk].pk, Figures()).extras
        after[pk] = Figures(card, kept).changed((extras or {}).get(player, {}))
    _replace_cards(night, after)
    if night.is_finished:
        for entrant in entrants.values():
            if (old := before.get(entrant.pk)) != (new := after.get(entrant.pk)):
                record_card_change(night, entrant, old, new, by)
    else:
        record(by, log_actions.KEYED_IN, night, count=len(cards))
        send_finished_webhook(night)
    given = {**holders, LAST_BUNCO: holder}
    named = {feat: entrants[each.pk] if each else None for feat, each in given.items()}
    for feat, entrant in holders_ruled_out(night, before, after).items():
        if named.get(feat, entrant) == entrant:
            named[feat] = None
    _set_prop_holder(night, named[LAST_BUNCO], by)
    night.status = models.Night.Status.FINISHED
    night.played_on = night.played_on or event.local_start.date()
    night.finished_at = night.finished_at or timezone.now()
    night.event.refresh_from_db()  # A card may have added a seat.
    close_booking(night.event)
    announce_results(night)
    set_holders(night, named, after, by)
    take_ending_steps(night)


def _check_can_key_in(
    night: models.Night, cards: Mapping[Player, Card], holder: Player | None
) -> None:
    if night.current:
        raise Refused(
            "already_started", _("This night was scored by rounds. Correct those instead.")
        )
    if len(cards) < MIN_PLAYERS:
        raise Refused("too_few_players", _("Enter the cards of at least two players."))
    if holder and holder not in cards:
        raise Refused("no_card", _("She has no card."), field="holder")


def _enroll_card_owners(
    event: Event, night: models.Night, players: Iterable[Player]
) -> dict[UUID, models.Entrant]:
    """Admit and enroll any who are new to the night. Return all its entrants by player's id."""
    entrants = {each.player_id: each for each in night.entrants.all()}
    newcomers = [player for player in players if player.pk not in entrants]
    _admit(event, newcomers)
    return entrants | {each.player_id: each for each in enroll(night, newcomers)}


def _admit(event: Event, players: Sequence[Player]) -> None:
    """Check these players in, and note on the night's ending what that changed."""
    here = set(arrived(event).values_list("pk", flat=True))
    booked = set(event.bookings.values_list("pk", flat=True))
    tickets = admit_all(event, players) if players else []
    if ending := models.Ending.objects.filter(night=event.pk).first():
        ending.checked_in += [str(each.pk) for each in tickets if each.pk not in here]
        ending.booked += [str(each.booking_id) for each in tickets if each.booking_id not in booked]
        ending.save()


def _replace_cards(night: models.Night, cards: Mapping[int, Figures]) -> None:
    """Store these as the night's cards. They are by entrant's id."""
    models.Card.objects.filter(entrant__night=night).delete()
    models.Card.objects.bulk_create(
        models.Card(entrant_id=pk, extras=each.extras, **asdict(each.card))
        for pk, each in cards.items()
    )


def _set_prop_holder(night: models.Night, holder: models.Entrant | None, by: User) -> None:
    if holder and holder != night.prop_holder:
        record(by, log_actions.HOLDER_NAMED, night, name=holder)
    elif night.prop_holder and not holder:
        record(by, log_actions.HOLDER_CLEARED, night)
    night.prop_holder = holder


@transaction.atomic
def correct_cards(
    night: models.Night, changes: Mapping[int, Mapping[str, int]], *, by: User
) -> None:
    """Change some counts on the cards, by entrant's id. Nobody is added or taken away."""
    night = lock_night(night.pk)
    if not night.is_from_cards:
        raise Refused("has_rounds", _("This night was scored by rounds. Correct those instead."))
    before = {each.pk: Figures.stored(each) for each in night_cards(night)}
    after = dict(before)
    for stored in night_cards(night).filter(entrant__in=list(changes)):
        old = before[stored.pk]
        if (new := old.changed(changes[stored.entrant_id])) != old:
            record_card_change(night, stored.entrant, old, new, by)
            models.Card.objects.filter(pk=stored.pk).update(extras=new.extras, **asdict(new.card))
            after[stored.pk] = new
    ruled_out = holders_ruled_out(night, before, after)
    if LAST_BUNCO in ruled_out:
        _set_prop_holder(night, None, by)
    set_holders(night, dict.fromkeys(ruled_out), after, by)
    announce_results(night)


def record_card_change(
    night: models.Night,
    entrant: models.Entrant,
    old: Figures | None,
    new: Figures | None,
    by: User,
) -> None:
    """Log one card's figures before and after a change. None is no card."""
    customs = House.stored(night.rules).customs
    cards = {
        name: card_phrase(each.card, each.extras, customs) if each else card_phrase(None)
        for name, each in (("old", old), ("new", new))
    }
    changed = log_actions.CARD_CHANGED if old else log_actions.CARD_ADDED
    record(by, changed if new else log_actions.CARD_REMOVED, night, name=entrant, **cards)
