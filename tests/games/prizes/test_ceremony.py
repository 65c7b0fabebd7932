"""Test the giving of prizes on the big screen, and what phones show meanwhile."""

from datetime import timedelta

import pytest

from bookings.reservations.models import Ticket
from core.outbox.runner import run_due
from games.nights.hosting.corrections import give_result
from games.nights.hosting.rounds import finish_night
from games.prizes.ceremony.picture import winners_lines
from games.prizes.ceremony.progress import scene_of
from games.prizes.race import race_of
from games.rules.entries import Result
from games.rules.prizes import Category, Prize, PrizeList
from tests.games.nights.test_house_nights import SAVE, desk
from tests.games.pages import Page, agree

pytestmark = pytest.mark.usefixtures("online", "clock")
HELD_BACK = "Look at the big screen"


class Evening:
    def __init__(self, cast, *, has_a_screen=True):
        self.cast, self.game = cast, cast.night().play_round()
        self.screen = f"/screen/{self.game.night.screen_key}/"
        if has_a_screen:
            self.keep_screen_open()
        self.game.finish()

    def keep_screen_open(self):
        self.cast.nobody.browser.post(f"{self.screen}open/")

    def press(self, **button):
        seen = {"seen": scene_of(self.game.night).step, **button}
        return self.cast.host.sends(f"/manage/e/{self.game.id}/night/ceremony/", seen)

    def phones_hold_back(self):
        ticket = self.game.event.bookings.first().own_ticket
        paths = (ticket.get_absolute_url(), self.game.event.get_absolute_url())
        (held,) = {HELD_BACK in self.cast.nobody.sees(each) for each in paths}
        table = self.cast.nobody.sees(f"/t/{self.game.table(1).key}/prizes/")
        assert ("Everyone’s cards" in table) != held
        winner = self.game.night.awards.filter(status="given")[0].shares.all()[0].entrant.player
        hers = Ticket.objects.get(player=winner).get_absolute_url()
        assert ("Most buncos" in self.cast.nobody.sees(f"{hers}rounds/")) != held
        picture = self.cast.nobody.browser.get(f"/e/{self.game.id}/winners.jpg")
        assert (picture.status_code == 404) == held
        return held


def test_the_ceremony_begins_as_the_night_ends_and_waits_for_no_job(cast):
    game = cast.night().play_round()
    screen = f"/screen/{game.night.screen_key}/"
    cast.nobody.browser.post(f"{screen}open/")
    assert finish_night(game.night).version == game.night.version
    assert "Show the first prize" in cast.host.sees(f"/manage/e/{game.id}/night/")
    assert "And now, the prizes" in cast.nobody.sees(screen)


def test_the_host_steps_through_the_prizes_and_phones_wait(cast):
    evening = Evening(cast)
    awards = cast.host.get(f"events/{evening.game.id}/awards/").json()["results"]
    assert len(awards) == len(scene_of(evening.game.night).awards) > 1
    assert "And now, the prizes" in cast.nobody.sees(evening.screen)
    evening.press()
    evening.press(seen=0)
    assert "And it goes to" in cast.nobody.sees(evening.screen)
    for _step in range(2 * len(awards)):
        assert evening.phones_hold_back()
        evening.press()
    assert not evening.phones_hold_back()
    assert 'class="ceremony"' not in cast.nobody.sees(evening.screen)


def test_a_tie_is_rolled_off_on_the_screen(cast):
    evening = Evening(cast)
    while "Roll the dice for it" not in evening.press():
        pass
    assert "It’s a tie" in cast.nobody.sees(evening.screen)
    award = scene_of(evening.game.night).award
    cast.host.sends(f"/manage/award/{award.pk}/", step="roll_off", seen=award.mark)
    assert "tumbling-in" in cast.nobody.sees(evening.screen)
    evening.press(back="")
    assert "tumbling-in" not in cast.nobody.sees(evening.screen)


def test_with_no_screen_open_phones_show_everything_and_a_late_screen_hides_nothing(cast):
    evening = Evening(cast, has_a_screen=False)
    evening.keep_screen_open()
    run_due()
    assert not evening.phones_hold_back()


@pytest.mark.parametrize("ending", ["skipped", "screen closed", "idle"])
def test_it_ends_by_itself_or_when_skipped_and_recaps_wait_for_it(cast, clock, mailoutbox, ending):
    evening = Evening(cast)
    for award in evening.game.night.awards.filter(status="tied"):
        assert cast.host.post(f"awards/{award.pk}/settle/").status_code == 200
    for _minute in range(14 if ending == "idle" else 1):
        evening.keep_screen_open()
        clock.shift(timedelta(minutes=1))
        run_due()
    assert evening.phones_hold_back()
    assert not any("How your night went" in each.subject for each in mailoutbox)
    layout = evening.game.night.layout
    if ending == "skipped":
        evening.press(skip="")
    for _minute in range(2):
        if ending != "screen closed":
            evening.keep_screen_open()
        clock.shift(timedelta(minutes=1))
        run_due()
    assert (evening.phones_hold_back(), evening.game.night.layout > layout) == (False, True)
    assert any("How your night went" in each.subject for each in mailoutbox)


def test_between_rounds_the_screen_has_the_race_and_an_announcement(cast):
    cast.manager.sends("/manage/v/tap-room/page/", announcements="Two for one\nLast call")
    game = cast.night().play_round()
    lucky = game.entrant(1, 1).shown_name
    game.next()
    assert [lucky] in [each.names for each in race_of(game.night)]
    page = cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    assert ("The race for prizes" in page, "Two for one" in page) == (True, True)


def test_the_winners_picture_counts_those_whom_it_cannot_name(cast):
    game = cast.night().play_round()
    game.finish()
    winner = game.night.awards.get(status="given").players[0]
    assert winners_lines(game.night) == [f"Most buncos: {winner.shown_name}"]
    game.night.entrants.filter(pk=winner.pk).update(distinct_name="Ольга")
    assert winners_lines(game.night) == ["And 1 more winner"]


def test_a_winner_whom_a_correction_put_in_doubt_is_not_revealed_until_the_host_decides(cast):
    evening = Evening(cast)
    game = evening.game
    for _step in range(2 * game.night.awards.get(category="most_buncos").position + 1):
        evening.press()
    step, winner = scene_of(game.night).step, game.entrant(2, 2)
    result = {"score-1": 0, "score-2": 42, "buncos-2": 2, "winner": 2}
    agree(desk(cast, game, 2).press(SAVE, result))
    run_due()
    page = evening.press()
    assert (scene_of(game.night).step, "Reveal who won" in page) == (step, False)
    Page(cast.host, f"/manage/e/{game.id}/night/").press("Go by the cards")
    evening.press()
    assert scene_of(game.night).shows_the_winner
    assert scene_of(game.night).award.players == [winner]


def test_the_ceremony_has_one_main_button_while_a_winner_on_show_is_in_doubt(cast):
    evening = Evening(cast)
    for _step in range(2 * evening.game.night.awards.get(category="most_buncos").position + 2):
        evening.press()
    result = {"score-1": 0, "score-2": 42, "buncos-2": 2, "winner": 2}
    agree(desk(cast, evening.game, 2).press(SAVE, result))
    run_due()
    page = Page(cast.host, f"/manage/e/{evening.game.id}/night/")
    main = [
        each["text"].strip()
        for _form, each in page.buttons
        if {"primary", "wide"} <= set(each.get("class", "").split())
    ]
    assert main == ["Go by the cards"]


def test_a_last_roll_of_unknown_order_is_not_called_a_tie(cast):
    game = cast.night(prizes=PrizeList((Prize(Category.LAST, gift="Wine", of="buncos"),)))
    for table in range(1, game.night.round.table_count + 1):
        give_result(game.night.round, table, Result(1, buncos=(1, 0, 0, 0)), by=cast.host.user)
    screen = f"/screen/{game.night.screen_key}/"
    cast.nobody.browser.post(f"{screen}open/")
    game.finish()
    for step in (0, 1):
        cast.host.sends(f"/manage/e/{game.id}/night/ceremony/", seen=step)
    shown = cast.nobody.sees(screen)
    assert '<p class="drumroll">The host will say who rolled it last:' in shown
    assert "It’s a tie" not in shown


def test_the_host_is_sent_to_a_late_tap_before_she_shows_a_prize(cast):
    game, warning = Evening(cast).game, "Count or drop it first"
    assert warning not in cast.host.sees(f"/manage/e/{game.id}/night/")
    game.send(cast.nobody, 2, round=1, type="tally", score="bunco", seat=1)
    assert warning in cast.host.sees(f"/manage/e/{game.id}/night/")
