"""Test the Play now button of a venue or a club."""

import re

from django.core import mail

from bookings.clubs.membership import add_members
from bookings.clubs.models import Kind
from bookings.events.models import Event
from bookings.rosters.roster import Listed
from core.outbox.runner import run_due
from core.venues.models import Venue
from games.nights.storage.queries import nights
from games.quick.models import QuickGame
from tests.cast import Game
from tests.games.quick.hostess import names_at

PLAY = "/manage/v/tap-room/play/"
BOX = re.compile(r'name="regulars" value="([\w-]+)"([^>]*)>\s*([^<]*?)\s*</label>')


def boxes(page):
    return {name: (pk, "checked" in rest) for pk, rest, name in BOX.findall(page)}


def latest(venue):
    return Game(nights().filter(event__venue=venue, event__title="Bunco night").get())


def test_a_bar_starts_from_its_regulars_and_the_night_counts_with_no_mail(cast, online, clock):
    regulars = names_at(cast.night(4).play_round().finish())
    mail.outbox.clear()
    assert PLAY in cast.manager.sees("/manage/v/tap-room/")
    listed = boxes(cast.manager.sees(PLAY))
    assert {name: checked for name, (_pk, checked) in listed.items()} == dict.fromkeys(
        regulars, False
    )
    here = [listed[name][0] for name in regulars[:3]]
    for _twice in range(2):
        cast.manager.sends(PLAY, regulars=here, players="Zed Moss", form_id="one")
    game = latest(cast.venue)
    assert names_at(game) == [*regulars[:3], "Zed Moss"]
    assert "Share the results" not in cast.host.sees(f"/manage/e/{game.id}/night/")
    game.play_round().finish()
    assert "Share the results" in cast.host.sees(f"/manage/e/{game.id}/night/")
    standings = cast.venue.own_leagues.get().seasons.get().standings
    assert sorted(standings.values_list("nights", flat=True)) == [1, 1, 2, 2, 2]
    assert (mail.outbox, QuickGame.objects.count()) == ([], 0)
    assert game.event not in Event.objects.listed()


def test_a_club_expects_its_regulars_and_not_its_substitutes(cast, online, settings):
    settings.PLAY_NOW = False  # That is only for visitors.
    Venue.objects.filter(pk=cast.venue.pk).update(is_private=True)
    add_members(
        cast.venue, [Listed(1, "Ana", "ana@example.com"), Listed(2, "Bo", "")], Kind.REGULAR
    )
    add_members(cast.venue, [Listed(1, "Cy", "")], Kind.SUBSTITUTE)
    run_due()
    mail.outbox.clear()
    listed = boxes(cast.owner.sees(PLAY))
    assert [checked for _pk, checked in listed.values()] == [True, True, False]
    here = [listed[name][0] for name in ("Ana", "Bo")]
    assert "cy is in the list above" in cast.owner.sends(PLAY, regulars=here, players="cy")
    assert "at least two players" in cast.owner.sends(PLAY, players="Zed")
    assert cast.venue.players.count() == 3
    cast.owner.sends(PLAY, regulars=here)
    assert names_at(latest(cast.venue).play_round().finish()) == ["Ana", "Bo"]
    assert mail.outbox == []


def test_the_api_takes_only_the_venues_own_regulars(cast):
    cast.night(4).play_round().finish()
    theirs = cast.night(4, venue=cast.other_venue).play_round().finish().entrant(1, 1).player_id
    regulars = cast.manager.get("venues/tap-room/regulars/").json()["regulars"]
    ids = [each["id"] for each in regulars]
    refused = cast.manager.post("venues/tap-room/games/", {"regulars": [*ids, str(theirs)]})
    assert list(refused.json()["errors"]) == ["regulars"]
    started = cast.manager.post("venues/tap-room/games/", {"regulars": ids, "players": ["Zed"]})
    assert started.json() == {"event": str(latest(cast.venue).id)}
    assert names_at(latest(cast.venue)) == [*sorted(each["name"] for each in regulars), "Zed"]
