"""Test what screens, tickets and the event's page say of draws, and what is kept of a winner."""

import json
from datetime import timedelta

from django.db.models import F

from bookings.events.copying import copy_event
from bookings.events.planning import cancel_event
from core.audit.models import LogEntry, ready_to_read
from core.live.hub import hub
from core.live.messages import Address
from games.draws.drawing import Slip
from games.draws.editing import add_prizes
from games.draws.live import mark_of
from games.draws.models import Draw
from games.draws.pasting import Gift
from games.nights.hosting.starting import prepare_night
from league.history.erasing import erase
from league.history.exporting import her_data
from league.reports.ledger import ledger_of
from tests.games.draws.gala import picking
from tests.games.pages import Page
from tests.league.scenes import signed_in


def screen(gala):
    return Page(gala.cast.nobody, f"/screen/{prepare_night(gala.event).screen_key}/")


def test_the_screen_cheers_a_public_name_for_a_moment(gala):
    gala.comes("Ana Ruiz")
    gala.draws()
    assert '<p class="name">Ana R.</p>' in screen(gala)
    assert "Ruiz" not in screen(gala)
    Draw.objects.update(at=F("at") - timedelta(minutes=1))
    assert "screen-winner" not in screen(gala)
    assert "<b>Ana R.</b> won: Wine" in screen(gala)


def test_a_canceled_nights_screen_shows_no_pot(gala):
    assert "the pot is" in screen(gala)
    cancel_event(gala.event)
    assert "the pot is" not in screen(gala)


def test_a_typed_name_is_shortened_and_an_undo_clears_the_screen(gala):
    gala.draws(slip=Slip(name="Yan Lee"))
    draw = gala.draws(slip=Slip(name="Zoe Park"))
    assert '<p class="name">Zoe P.</p>' in screen(gala)
    gala.undoes(draw)
    assert "screen-winner" not in screen(gala)


def test_the_pot_grows_on_the_screen_the_events_page_and_her_ticket(gala):
    ana = gala.comes("Ana", chances=1)
    gala.books("Bo", chances=9)
    assert "the pot is <b>$5</b>, and the winner gets $2.50" in screen(gala)
    gala.sells(ana, chances=1)
    for path in (gala.event.get_absolute_url(), ana.get_absolute_url()):
        assert "The pot is $10, and the winner gets $5." in Page(gala.cast.nobody, path)


def test_only_the_winners_ticket_says_so(gala):
    ana, bo = gala.comes("Ana"), gala.comes("Bo")
    with picking(0):
        draw = gala.draws()
    sees = gala.cast.nobody.sees
    assert ["You won!" in sees(each.get_absolute_url()) for each in (ana, bo)] == [True, False]
    gala.again(draw)
    assert ["You won!" in sees(each.get_absolute_url()) for each in (ana, bo)] == [False, True]


def test_a_ticket_hears_of_a_draw_before_there_is_a_night_and_of_no_name(gala):
    ticket = gala.comes("Ana Ruiz").own_ticket
    draw, channel, address = gala.draws(), str(gala.event.pk), Address("ticket", ticket.key)
    (message,) = hub.source.views([address])[address].shared
    assert list(hub.source.current(channel, ["draws"])) == [message]
    assert hub.source.versions([channel]) == {channel: {"draws": message.version}}
    winners = json.loads(message.frame.partition("data: ")[2])["winners"]
    assert winners == {mark_of(gala.event.pk, ticket.player_id): str(draw.pk)}


def test_her_draws_are_exported(gala):
    ana = gala.comes("Ana", chances=2, baskets=1)
    gala.places(ana, tea=1)
    gala.draws(gala.raffle)
    hers = her_data(signed_in(ana.email).user)["draws"]
    assert [(each["prize"], each["amount"]) for each in hers["wins"]] == [("50/50", 500)]
    assert [each["chances"] for each in hers["chances"]] == [6]
    assert [each["prize"] for each in hers["baskets_chosen"]] == ["Tea"]


def test_an_erased_winner_loses_her_name_and_the_money_stays(gala):
    ana = gala.comes("Ana Ruiz", chances=2)
    add_prizes(gala.event, [Gift("Quilt", "Ana Ruiz")])
    split = gala.draws(gala.raffle)
    gala.undoes(gala.draws(slip=Slip(name="Ana Ruiz")))
    erase(signed_in(ana.email).user)
    paths = [f"{gala.manage}{each}/" for each in ("draws", "door-prizes")]
    pages = [gala.cast.owner.sees(each) for each in (*paths, f"/manage/draws/{split.uid}/")]
    log = [each.text for each in ready_to_read(LogEntry.objects.all())]
    assert not any("Ruiz" in each for each in (*pages, *log))
    lines = [each for each in ledger_of(gala.event).lines if each.kind == "raffle"]
    assert [each.amount for each in lines] == [-500]


def test_the_host_is_told_which_unnamed_guest_won(gala):
    gala.comes("Ana Ruiz", 4)
    with picking(-1):
        draw = gala.draws()
    assert "She is guest 3 of that party" in gala.cast.host.sees(f"{gala.manage}draws/")
    gala.cast.host.post(f"events/{gala.event.pk}/night/", {"players": "booked"})
    name = draw.winner.entrances.get().name
    assert name == "Guest of Ana Ruiz (3)"
    assert f"<h2>{name}</h2>" in gala.cast.host.sees(f"{gala.manage}draws/")


def test_unnamed_guests_are_numbered_on_the_list_for_a_real_bowl(gala):
    gala.comes("Ana Ruiz", 3)
    page = gala.cast.host.sees(f"{gala.manage}draws/by-hand/")
    assert page.count("Guest 1 of Ana Ruiz") == page.count("Guest 2 of Ana Ruiz") == 1


def test_only_a_night_with_draws_sets_the_screens_names_closer(gala, cast):
    assert "closer-names" in screen(gala)
    plain = prepare_night(cast.event())
    assert "closer-names" not in cast.nobody.sees(f"/screen/{plain.screen_key}/")


def test_a_copied_basket_raffle_asks_for_its_baskets(gala):
    copy = copy_event(gala.event)
    assert "Add its baskets" not in gala.cast.manager.sees(f"{gala.manage}raffles/")
    assert "Add its baskets" in gala.cast.manager.sees(f"/manage/e/{copy.pk}/raffles/")
