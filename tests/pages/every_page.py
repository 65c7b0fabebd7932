"""Render one of each kind of page.

They are found by walking the routes, so a new page is covered without being listed.
"""

import re
from pathlib import Path

from django.template.loader import render_to_string
from django.test import RequestFactory

from core.accounts.signin import EnterCodeForm
from core.accounts.views.signing_in import ClaimForm
from core.accounts.views.two_factor import CodeForm
from core.ui.confirming import Confirmation
from games.nights.hosting.starting import prepare_night
from games.paper.card_entry import key_in
from games.rules.cards import Card
from operations.translation.extraction import sources
from tests.bookings.door.scene import more_pages
from tests.games.draws.scene import pages_with_draws
from tests.security.scene import routes, undone_afterwards

EXTENDS = re.compile(r'{% extends "([^"]+)"')


def page_templates():
    """Return the templates that are whole pages.

    Each extends another, none extends it, and it is not a mail.
    """
    parents = {
        Path(*path.parts[path.parts.index("templates") + 1 :]).as_posix(): found[1]
        for path in sources(".html")
        if (found := EXTENDS.search(path.read_text())) and "mail.html" not in found[1]
    }
    return parents.keys() - set(parents.values())


def every_page(scene):
    """Return each page's path and HTML, by a name that starts with its template's."""
    cast, pages = scene.cast, {}
    people = (cast.owner, scene.player, scene.operator, scene.hostess, cast.nobody)
    assert all(each.browser for each in people)  # Signed in for good.

    def note(response, variant=""):
        drawn = (f"{each.name} {variant}" for each in response.templates if each.name in templates)
        name = next(drawn, "").strip()
        if is_new := name and name not in pages:
            pages[name] = response.request["PATH_INFO"], response.text
        return is_new

    templates = page_templates()
    for route in (each for each, _methods in routes() if not each.startswith("/api/")):
        with undone_afterwards():
            scene.set_venue_for(route)
            for person in people:
                response = scene.ask(person, "GET", route)
                note(response)
                if response.status_code == 200:
                    break
    with undone_afterwards():
        for variant, path in _other_states(scene).items():
            assert note(cast.owner.browser.get(path), variant), path
        note(cast.owner.browser.post("/sign-in/phone/"))
        for variant, response in more_pages(scene).items():
            assert note(response, variant), variant
        for variant, path in _tickets(scene).items():
            assert note(cast.nobody.browser.get(path), variant), path
    for name, context in _rarely_reached_pages(scene).items():
        request = RequestFactory().get("/")
        request.user = cast.owner.user
        pages[name] = "/", render_to_string(name, context, request)
    pages["offline/no_signal.html"] = "/no-signal/", cast.nobody.browser.get("/no-signal/").text
    unseen = templates - {name.split()[0] for name in pages}
    assert not unseen, unseen
    return pages


def _other_states(scene):
    coming, playing = (f"/manage/e/{each.pk}/" for each in (scene.coming, scene.playing))
    on_paper = scene.cast.event(booked=2)
    on_paper.title = scene.text("Paper")
    on_paper.save()
    players = [each.own_ticket.player for each in on_paper.bookings.all()]
    for player in players:
        player.name = scene.text(player.name)
        player.save()
    key_in(on_paper, dict.fromkeys(players, Card(3, 3)), None, by=scene.cast.owner.user)
    return {
        "in play": f"{playing}night/",
        "with a price list": scene.benefit.event.get_absolute_url(),
        "with a bill": scene.buyer.get_absolute_url(),
        "with bills": f"/manage/e/{scene.benefit.event.pk}/bookings/",
        "reopened": f"{playing}night/payouts/",
        "from cards": f"/manage/e/{on_paper.pk}/night/cards/",
        "before": f"{coming}night/drawn-cards/",
        "of a venue": f"/manage/v/{scene.cast.venue.slug}/rules/?from=bunny",
        "with a roll": f"/manage/v/{scene.cast.venue.slug}/rules/?from=traveling_bag",
        "early": prepare_night(scene.coming, 1).tables.first().get_absolute_url(),
        "with a lobby": f"/screen/{prepare_night(scene.coming).screen_key}/",
        **pages_with_draws(scene.gala),
        "of results": f"/screen/{scene.played.night.screen_key}/",
        **{each: f"{playing}print/{each}/" for each in ("table-cards", "tally-pads", "seating")},
    }


def _tickets(scene):
    events = {"booked": scene.coming, "seated": scene.playing, "played": scene.played}
    hers = {name: each.bookings.get(email="ana@example.com") for name, each in events.items()}
    hers["of a winner"] = scene.gala.winner
    unknown = {"unknown ticket": "/ticket/none/", "unknown member": "/club/none/"}
    unknown["unknown game"] = "/play/host/none/"
    unknown["unknown lobby"] = "/join/none/"
    unknown["unknown pass"] = "/sign-in/phone/none/"
    return {name: each.get_absolute_url() for name, each in hers.items()} | unknown


def _rarely_reached_pages(scene):
    """Return the context of each page that only a fault, or a step midway, leads to."""
    booking = scene.coming.bookings.get(email="ana@example.com")
    of_hers = {"ticket": booking.own_ticket, "event": scene.coming, "venue": scene.cast.venue}
    text = scene.text
    code = {"verify_form": EnterCodeForm(code="1"), "email": "ana@example.com"}
    return {
        "events/too_many.html": {},
        **{f"{each}.html": {} for each in ("400", "403_csrf", "404", "500", "503")},
        "account/confirm_login_code.html": code,
        "ui/confirm.html": {"confirmation": Confirmation(text("Sure"), [text("A")], text("Yes"))},
        "accounts/second_step.html": {"form": CodeForm()},
        "accounts/welcome.html": {"form": ClaimForm()},
        "reservations/handed_over.html": of_hers,
        "payments/checkout.html": {"payment": booking.payments.get(), **of_hers},
    }
