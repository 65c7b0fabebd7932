"""Test what follows a quick game: playing again, sharing, keeping the group, and deletion."""

import re
from datetime import timedelta

import pytest
from django.core import mail

from bookings.clubs.membership import change_member
from bookings.clubs.models import Member
from bookings.reservations.checkin import guest_list
from config.tasks import tidy
from core.accounts.models import User
from core.outbox.runner import run_due
from core.venues.models import Venue
from games.lobby.models import Lobby
from games.lobby.nicknames import set_nickname
from games.nights.hosting.attendance import choose_odd_numbers, leave, pin
from games.nights.house import House
from games.quick.keeping import delete_game, keep_group
from games.quick.starting import Place, start_quick_game
from games.rules.presets import BAR
from games.rules.seating import OddNumbers
from tests.cast import Person, everything
from tests.games.lobby.guests import Guest
from tests.games.pages import Page
from tests.games.quick.hostess import FRIENDS, Hostess, names_at

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def one_connection(monkeypatch):
    monkeypatch.setattr("config.tasks.close_old_connections", lambda: None)


def test_playing_again_has_those_who_stayed_and_the_same_rules():
    hers = Hostess().starts_by_api(rules={"preset": "bar", "sets": 2})
    first = hers.game.play_round()
    leave(first.night.entrants.get(name="Hal Orr"), by=None)
    assert "End this game before" in hers.sends(f"{hers.page}again/")
    first.finish()
    for _twice in range(2):
        assert "Round 1 of 12" in hers.sends(f"{hers.page}again/")
    assert hers.venue.events.count() == 2
    assert names_at(hers.game) == FRIENDS[:7]
    assert hers.venue.players.count() == 8
    assert "Go to the latest game" in hers.sees(hers.console)
    assert hers.get(hers.game.path).status_code == 404  # The token runs only its own night.
    old, new = (each.event.bookings.get(name="Ana Ruiz") for each in (first, hers.game))
    assert new.get_absolute_url() in Person().sees(old.get_absolute_url())


def test_the_big_screen_follows_into_the_next_game_and_a_pad_asks_for_its_new_code():
    hers = Hostess().starts().plays_to_the_end()
    screen, pad = f"/screen/{hers.game.night.screen_key}/", hers.game.table(2).get_absolute_url()
    assert "Tonight’s winners" in Person().sees(screen)
    assert "playing again" not in Person().sees(f"{pad}prizes/")
    hers.sends(f"{hers.page}again/")
    assert Person().browser.get(screen)["Location"] == f"/screen/{hers.game.night.screen_key}/"
    for page in (Person().sees(pad), Person().sees(f"{pad}prizes/")):
        assert "playing again" in page
        assert hers.game.table(2).key not in page
    hers.plays_to_the_end()
    assert Person().browser.get(screen).status_code == 200


def test_the_list_of_seats_follows_into_the_next_game():
    hers = Hostess().starts().plays_to_the_end()
    seats = f"/seats/{hers.game.night.seats_key}/"
    hers.sends(f"{hers.page}again/")
    assert Person().browser.get(seats)["Location"] == f"/seats/{hers.game.night.seats_key}/"


def test_playing_again_keeps_nicknames():
    hers = Hostess().starts(["Mary Smith", "Mary Smithers", "Ana", "Bo"])
    set_nickname(hers.game.night.entrants.get(name="Mary Smithers"), "Tall Mary", by=None)
    hers.plays_to_the_end().sends(f"{hers.page}again/")
    assert hers.venue.events.count() == 2
    shown = {each.shown_name for each in hers.game.night.entrants.all()}
    assert shown == {"Mary S.", "Tall Mary", "Ana", "Bo"}


def test_playing_again_still_sits_people_out_and_keeps_someone_at_her_table():
    hers = Hostess().starts([*FRIENDS, "Ivy Wu"])
    choose_odd_numbers(hers.game.night, OddNumbers.SIT_OUT, by=hers.quick.host)
    pin(hers.game.night.entrants.get(name="Bo Chen"), 2, by=hers.quick.host)
    hers.plays_to_the_end().sends(f"{hers.page}again/")
    night = hers.game.night
    assert (night.is_playing, night.round.table_count) == (True, 2)
    assert night.entrants.get(pinned_to=2).name == "Bo Chen"


def test_playing_again_remembers_which_player_the_hostess_is():
    hers = Hostess().starts(FRIENDS)
    bo = hers.game.night.entrants.get(name="Bo Chen").player
    hers.sends(f"{hers.console}my-seat/", player=bo.pk)
    hers.plays_to_the_end()
    sent = re.search(r'name="plays_as" value="([^"]+)"', hers.sees(hers.console))[1]
    hers.sends(f"{hers.page}again/", plays_as=sent)
    second = f"/manage/e/{hers.game.night.pk}/night/"
    assert hers.browser.cookies["plays_as"]["path"] == second != hers.console
    ticket = bo.tickets.get(booking__event=hers.game.night.pk)
    assert f"{ticket.get_absolute_url()}score/" in hers.sees(second)
    assert "I am playing too" not in hers.sees(second)


def results_path(hers):
    return re.search(r'href="(/results/\w+/)"', hers.sees(hers.console))[1]


def test_shared_results_show_short_names_and_hold_no_other_key():
    hers = Hostess().starts().plays_to_the_end()
    path, night = results_path(hers), hers.game.night
    winner = night.awards.get(category="most_buncos").shares.get().entrant
    assert f"Most buncos: {winner.shown_name}" in hers.sees(path)
    page = Person().sees(path)
    assert "Ana R." in page
    assert "Ana Ruiz" not in page
    assert set(re.findall(r"\b[a-z2-9]{24}\b", page)) == {path.split("/")[2]}
    assert str(hers.event.pk) not in page
    hers.confirms(f"{hers.console}reopen/")
    assert "This game has not ended" in Person().sees(path)


def test_the_text_for_the_chat_names_those_who_are_tied():
    hers = Hostess().starts().plays_to_the_end()
    tied = ", ".join(
        each.shown_name for each in hers.game.night.awards.get(category="most_wins").players
    )
    assert f"Most wins · Tied: {tied}" in hers.sees(results_path(hers))


def test_keeping_makes_a_club_with_members_rules_and_both_nights_in_its_season(cast):
    hers = Hostess(cast.owner.user)
    hers.starts_by_api(["Mary", "mary", "Bo", "Cy", "Di"], rules={"preset": "bar", "sets": 2})
    hers.game.play_round()
    leave(hers.game.night.entrants.get(name="Di"), by=None)
    hers.game.finish()
    hers.sends(f"{hers.page}again/")
    hers.plays_to_the_end()
    assert "Keep this group" in hers.sees(hers.console)
    assert "Your club is ready" in hers.sends(f"{hers.page}keep/", name="Maple Street")
    run_due()
    club = Venue.objects.get(slug="maple-street")
    assert (club.pk, club.is_private, club.is_quick) == (hers.venue.pk, True, False)
    assert list(club.staff.values_list("user", "role")) == [(cast.owner.user.pk, "owner")]
    members = {each.name: each.kind for each in club.members.all()}
    regulars = dict.fromkeys(["Mary", "mary (2)", "Bo", "Cy"], "regular")
    assert members == regulars | {"Di": "substitute"}
    assert House.stored(club.saved_rules.get()).rules.sets == 2
    season = club.own_leagues.get().seasons.get()
    standings = cast.owner.get(f"seasons/{season.pk}/standings/").json()["results"]
    assert {each["name"]: each["nights"] for each in standings}["Bo"] == 2
    assert "Standings:" in hers.sees(hers.console)


def test_a_name_that_was_taken_out_before_it_played_becomes_no_member(cast):
    hers = Hostess(cast.owner.user).starts(["Bunco Friday", *FRIENDS])
    leave(hers.game.night.entrants.get(name="Bunco Friday"), by=None)
    club = keep_group(hers.plays_to_the_end().quick, "Maple Street", by=cast.owner.user)
    assert sorted(each.name for each in club.members.all()) == FRIENDS


def test_nobody_is_removed_as_a_walk_in_once_the_game_has_ended(cast):
    hers = Hostess(cast.owner.user).starts()
    keep_group(hers.quick, "Maple Street", by=cast.owner.user)
    door = f"/manage/e/{hers.event.pk}/"
    stale = Page(hers, door)
    assert "Remove walk-in" not in hers.plays_to_the_end().sees(door)
    assert "This night has ended" in stale.press("Remove walk-in")
    assert guest_list(hers.event).count() == len(FRIENDS)


def test_keeping_ends_the_link_and_the_token_and_is_safe_to_repeat(cast, clock):
    hers, other_phone = Hostess(cast.owner.user).starts_by_api(), Person()
    other_phone.sees(hers.link)
    hers.sends(f"{hers.page}keep/", name="Maple Street")
    assert hers.get(hers.game.path).status_code == 401
    assert other_phone.browser.get(hers.link).status_code == 404
    assert "/sign-in/" in other_phone.browser.get(hers.console)["Location"]
    before = everything()
    assert "Maple Street" in hers.sends(f"{hers.page}keep/", name="Another")
    keep_group(hers.quick, "Another", by=cast.owner.user)
    delete_game(hers.quick)
    assert everything() == before
    clock.shift(timedelta(days=40))
    tidy()
    assert "Round 1 of 6" in hers.sees(hers.console)


def test_a_visitor_keeps_it_with_an_email_code_even_from_the_sites_own_machine(settings, online):
    settings.ANYONE_MAY_OPEN_VENUES = True
    hers = Hostess().starts().plays_to_the_end()
    keep = f"{hers.page}keep/"
    assert "Send me a code" in hers.browser.post(keep, {"name": "M"}, REMOTE_ADDR="127.0.0.1").text
    assert Venue.objects.get().is_quick
    hers.sends("/sign-in/", email="ana@example.com", next=keep)
    run_due()
    code = re.search(r"\b\d{6}\b", mail.outbox[0].body)[0]
    assert "Make it a club" in hers.sends("/sign-in/code/", code=code, next=keep)
    hers.sends(keep, name="Maple Street")
    assert Venue.objects.get(slug="maple-street").staff.get().user.email == "ana@example.com"


@pytest.mark.parametrize("who", ["nobody", "host"])
def test_keeping_is_not_offered_to_someone_who_may_not_open_a_venue(cast, who):
    hers = Hostess(getattr(cast, who).user).starts().plays_to_the_end()
    assert "Keep this group" not in hers.sees(hers.console) + hers.sees(hers.page)
    assert hers.browser.post(f"{hers.page}keep/", {"name": "Mine"}).status_code == 403
    assert Venue.objects.get(pk=hers.venue.pk).is_quick


def test_nobody_keeps_a_game_without_its_link(cast):
    hers = Hostess().starts()
    assert cast.owner.browser.post(f"{hers.page}keep/", {"name": "Mine"}).status_code == 404


def test_a_game_says_when_it_goes_and_then_leaves_nothing_behind(clock):
    def rows():
        counts = {model._meta.label: len(rows) for model, rows in everything().items()}
        return {label: count for label, count in counts.items() if not label.startswith("limits")}

    before = rows()
    hers = Hostess().starts_by_api(rules={"preset": "bunny"}).plays_to_the_end()
    assert "will be deleted on February 3" in hers.sees(hers.console)
    results = results_path(hers)
    clock.shift(timedelta(days=29, hours=23))
    tidy()
    assert "Results" in hers.sees(hers.link)
    clock.shift(timedelta(hours=2))
    assert [hers.browser.get(each).status_code for each in (hers.link, results)] == [404, 404]
    assert hers.get(hers.game.path).status_code == 401
    tidy()
    assert rows() == before


def test_playing_again_begins_the_thirty_days_again(clock):
    hers = Hostess().starts().plays_to_the_end()
    clock.shift(timedelta(days=20))
    hers.sends(f"{hers.page}again/")
    clock.shift(timedelta(days=20))
    tidy()
    assert "Round 1 of 6" in hers.sees(hers.link)


def test_she_can_delete_it_sooner():
    hers = Hostess().starts()
    assert "The game is deleted" in hers.confirms(f"{hers.page}delete/")
    assert (Venue.objects.count(), User.objects.count()) == (0, 0)


def test_a_name_that_is_corrected_after_keeping_reaches_the_night(cast):
    hers = Hostess(cast.owner.user).starts(["Eve Hael", "Bo", "Cy", "Di"]).plays_to_the_end()
    hers.sends(f"{hers.page}keep/", name="Maple Street")
    member = Member.objects.get(player__name="Eve Hael")
    change_member(member, "Eve Hale", "", "", member.kind)
    run_due()
    assert "Eve Hael" not in cast.owner.sees(hers.console) + cast.owner.sees(
        f"/manage/e/{hers.event.pk}/bookings/"
    )
    assert hers.game.night.entrants.filter(name="Eve Hale").exists()


def test_a_members_page_does_not_call_a_finished_game_a_coming_one(cast):
    hers = Hostess(cast.owner.user).starts()
    page = (
        keep_group(hers.quick, "Maple Street", by=cast.owner.user)
        .members.first()
        .get_absolute_url()
    )
    assert "Find my table" in Person().sees(page)
    hers.plays_to_the_end()
    after = Person().sees(page)
    assert ("See how I did" in after, "Coming:" in after) == (True, False)


def test_the_hostess_gives_out_the_prizes_on_the_big_screen():
    hers = Hostess().starts()
    Person().browser.post(f"/screen/{hers.game.night.screen_key}/open/")
    page = Page(hers.plays_to_the_end(), hers.console).press("Show the first prize")
    assert "Reveal who won" in page
    assert "Give out the prizes" not in page.press("Skip the ceremony")


def test_a_kept_group_plans_a_seat_for_everyone_who_joined_by_code(cast, settings):
    settings.ANYONE_MAY_OPEN_VENUES = True
    game = start_quick_game([], House.from_preset(BAR, "USD"), Place(), network="", in_a_lobby=True)
    for name in FRIENDS:
        Guest(Lobby.objects.get(event=game.event), name)
    club = keep_group(game.game, "Dice Dolls", by=cast.owner.user)
    form = cast.owner.browser.get(f"/manage/v/{club.slug}/new-night/").context["form"]
    assert form["seats"].value() == club.members.count() == 8
