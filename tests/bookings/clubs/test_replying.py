"""Test asking a club to a night, and its replies."""

from datetime import timedelta

from bookings.clubs.reply_status import replies_to
from bookings.events.capacity import occupancy_of
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.rules.presets import PRESETS


def test_asking_keeps_a_seat_for_each_regular_and_tells_no_substitute(club, online, mailoutbox):
    run_due()
    mailoutbox.clear()
    for _ in range(2):
        club.ask()
    run_due()
    assert club.replies() == "Ana:yes Bo:asked Cy:asked Di:asked Sue:in_line Tam:in_line"
    assert [each.subject[:11] for each in mailoutbox] == ["Your ticket", *["Are you com"] * 3]


def test_an_empty_seat_goes_down_the_substitutes(club, online, clock):
    club.ask()
    for _ in range(2):
        club.taps("Bo", yes="")
        club.taps("Cy", no="")
    assert club.replies() == "Ana:yes Bo:yes Cy:no Di:asked Sue:asked Tam:in_line"
    clock.shift(timedelta(hours=25))
    run_due()
    club.taps("Tam", yes="")
    assert club.replies() == "Ana:yes Bo:yes Cy:no Di:asked Sue:too_late Tam:yes"
    assert "You’ll be asked if a seat comes free" in club.taps("Sue", yes="")
    assert occupancy_of(club.event).taken == 4


def test_with_no_mail_an_offer_waits_for_the_hostess_and_nothing_claims_to_be_sent(club, clock):
    assert "Start taking replies" in club.cast.host.sees(club.page)
    club.ask()
    page = club.record("no", "Bo")
    assert "This site sends no mail" in page
    assert "Are you coming? Answer yes or no: Cy, Di\nA seat is free. Can you fill in? Sue" in page
    clock.shift(timedelta(days=3))
    run_due()
    club.record("no", "Sue")
    club.record("yes", "Tam")
    assert club.replies() == "Ana:yes Bo:no Cy:asked Di:asked Sue:no Tam:yes"


def test_a_regular_who_changes_her_mind_goes_ahead_of_waiting_substitutes(club):
    club.ask()
    club.taps("Bo", no="")
    club.taps("Sue", yes="")
    club.taps("Bo", yes="")
    club.taps("Cy", no="")
    assert club.replies() == "Ana:yes Bo:asked Cy:no Di:asked Sue:yes Tam:in_line"


def test_a_no_that_was_a_slip_is_undone_while_no_substitute_has_accepted(club):
    club.ask()
    club.record("no", "Bo")
    club.record("yes", "Bo")
    assert club.replies() == "Ana:yes Bo:yes Cy:asked Di:asked Sue:in_line Tam:in_line"


def test_the_hostess_always_has_a_seat_in_her_own_house(club):
    club.ask()
    for reply, name in [("no", "Ana"), ("yes", "Sue"), ("yes", "Ana")]:
        club.record(reply, name)
    assert club.replies() == "Ana:yes Bo:asked Cy:asked Di:asked Sue:yes Tam:in_line"


def test_calling_a_night_off_tells_all_who_have_heard_of_it(club, online, mailoutbox):
    club.ask()
    club.taps("Bo", no="")
    run_due()
    mailoutbox.clear()
    club.cast.manager.post(f"events/{club.event.pk}/cancel/")
    run_due()
    assert sorted(each.to[0].split("@")[0] for each in mailoutbox) == ["ana", "cy", "di", "sue"]


def test_answers_given_early_stand_and_no_substitute_takes_a_regulars_seat(club):
    club.taps("Bo", no="")
    club.taps("Cy", yes="")
    club.taps("Sue", no="")
    club.taps("Tam", yes="")
    assert occupancy_of(club.event).taken == 1
    club.ask()
    assert club.replies() == "Ana:yes Bo:no Cy:yes Di:asked Sue:no Tam:asked"


def test_she_answers_and_changes_her_mind_from_the_link_in_her_mail(club):
    club.ask()
    for name in ("Sue", "Tam"):
        club.record("no", name)
    link = replies_to(club.event).of(club["Bo"]).ticket.get_absolute_url()
    assert "I can come after all" in club.cast.nobody.sends(f"{link}answer/", decline="")
    page = club.cast.nobody.sends(f"{link}club/", yes="")
    assert "Ana is hosting: 1 Elm Street" in page
    assert club["Bo"].key not in page
    assert "Bo:yes" in club.replies()


def test_a_seat_that_she_hands_to_a_substitute_is_the_substitutes(club):
    club.ask()
    link = replies_to(club.event).of(club["Ana"]).ticket.get_absolute_url()
    club.cast.nobody.sends(f"{link}change/", hand_over="", name="Tam", email="")
    for name in ("Bo", "Sue"):
        club.record("no", name)
    assert club.replies() == "Ana:no Bo:no Cy:asked Di:asked Sue:no Tam:yes"
    assert occupancy_of(club.event).taken == 3


def test_the_hostess_can_add_a_seat(club):
    club.ask()
    for _ in range(2):
        club.record("seat", "Tam")
    club.event.refresh_from_db()
    assert (club.event.seats, club.replies()[-19:]) == (5, "Sue:in_line Tam:yes")


def test_a_cancelled_night_takes_no_replies(club):
    club.cast.manager.post(f"events/{club.event.pk}/cancel/")
    assert "This night is canceled" in club.taps("Bo", yes="")
    assert not club.event.bookings.exists()


def test_one_tap_says_yes_for_every_regular_who_has_not_answered(cast, club):
    club.add("Eve", "Flo")
    club.record("no", "Bo")
    cast.host.sends(club.page, all_yes="")
    assert club.replies().startswith("Ana:yes Bo:no Cy:yes Di:yes Eve:yes Flo:yes Sue:not_asked")
    club.event.refresh_from_db()
    assert club.event.seats == 5


def test_the_hostess_gives_a_free_seat_to_the_substitute_who_volunteered(club):
    club.ask()
    assert "Give Tam the free seat" in club.record("no", "Bo")
    assert "Sue no longer has an offer" in club.record("give", "Tam")
    club.record("give", "Tam")
    assert "No seat is free for Sue" in club.record("give", "Sue")
    club.event.refresh_from_db()
    assert (club.event.seats, club.replies()[-19:]) == (4, "Sue:in_line Tam:yes")
    club.record("no", "Tam")
    assert club.replies().endswith("Sue:asked Tam:no")
    club.record("give", "Tam")
    assert club.replies().endswith("Sue:in_line Tam:yes")


def test_a_seat_that_was_added_for_the_hostess_goes_when_she_does(club):
    for name in ("Bo", "Cy", "Di", "Sue"):
        club.record("seat", name)
    for reply, seats in (("yes", 5), ("no", 4)):
        club.record(reply, "Ana")
        club.event.refresh_from_db()
        assert club.event.seats == seats


def test_a_member_hears_of_the_stake_before_she_says_yes(club, online, mailoutbox):
    choose_rules(club.event, House.from_preset(PRESETS["bunny"], "USD"))
    club.ask()
    run_due()
    asked = next(each.body for each in mailoutbox if "Are you coming" in each.subject)
    her_page = club.cast.nobody.sees(club["Bo"].get_absolute_url())
    for said in (asked, her_page, club.cast.host.sees(club.page)):
        assert "Each player brings $5 in cash for the pot." in said
