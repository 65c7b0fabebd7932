"""Build one of everything, so that every route has something to act on. Each text can be chosen."""

import re
from contextlib import contextmanager
from datetime import time
from io import BytesIO
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, get_resolver
from PIL import Image

from bookings.causes.editing import add_sponsor, set_cause
from bookings.causes.entries import add_entry
from bookings.clubs.dishes import add_dish
from bookings.clubs.membership import add_members
from bookings.clubs.models import Kind
from bookings.events.inviting import invite
from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.payments.models import Account, Payment
from bookings.reservations.booking import book
from bookings.reservations.party import Party
from bookings.rosters.importing import keep_upload
from bookings.rosters.roster import Listed
from core.accounts import owner
from core.accounts.models import User
from core.accounts.sign_in_links import issue_pass
from core.accounts.tokens import issue_token
from core.crypto import encrypt
from core.outbox.runner import run_due
from core.pictures.forms import PictureField
from core.players.matching import player_for
from core.venues.models import Venue
from core.venues.unsubscribing import unsubscribe_path
from games.lobby.joining import ask_to_join
from games.lobby.nicknames import set_nickname
from games.lobby.opening import open_lobby
from games.nights.storage.queries import nights
from games.quick.models import QuickNight
from league.history.models import Profile
from league.regulars.models import StandingSeat
from league.seasons.models import Season
from operations.backup import daily
from tests.bookings.door.scene import ids_for_the_door
from tests.bookings.price_lists.benefit import Benefit
from tests.cast import Game, Person
from tests.games.draws.scene import at_a_gala
from tests.games.quick.hostess import Hostess
from tests.league.scenes import signed_in

METHODS = ("get", "post", "put", "patch", "delete")
AS_WRITTEN = {
    r"^pictures/(?P<name>[0-9a-f]{32}\.(?:jpg|png))\Z": "pictures/<name>",
    r"^.*[^/]$": "no-slash",
}


def routes(patterns=None, prefix="/"):
    """Yield each path with its methods. Any page might take a POST."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        text = str(pattern.pattern)
        path = prefix + AS_WRITTEN.get(text, re.sub(r"<\w+:", "<", text))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path)
        elif view := getattr(pattern.callback, "cls", None):
            yield path, [each.upper() for each in METHODS if hasattr(view, each)]
        else:
            yield path, ["GET", "POST"]


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Scene:
    def __init__(self, cast, text=lambda plain: plain):
        self.cast, self.text, venue = cast, text, cast.venue
        self.operator = Person(User.objects.create(email="op@example.com", is_site_owner=True))
        self.player = signed_in("ana@example.com")
        Venue.objects.create(slug="sample", time_zone="UTC", currency="USD", is_sample=True)
        self.send("PATCH", "venues/tap-room/", name=text("Tap"), address=text("1 Main St"))
        page = {"about": text("About"), "announcements": text("News"), "phone": "555-0100"}
        Venue.objects.filter(pk=venue.pk).update(**page)
        venue.refresh_from_db()
        self.coming, self.playing, self.played = (self._event() for _ in range(3))
        game, over = self._game(self.playing), self._game(self.played).play_round().finish()
        game.tap(2, "two/1")
        award = over.night.awards.exclude(shares=None).first()
        self.send(
            "POST", f"awards/{award.pk}/overrule/", winner=over.name_at(1, 1), reason=text("Why")
        )
        booking, season = self.coming.bookings.get(email="ana@example.com"), Season.objects.get()
        self.send("PATCH", f"seasons/{season.pk}/", name=text("Year"))
        league, hers = season.league, over.entrant(1, 1).player
        self.send("PATCH", f"leagues/{league.pk}/", name=text("League"))
        other = player_for(venue, text("Other"))
        member = add_members(venue, [Listed(1, text("Mae"), "mae@example.com")], Kind.REGULAR)[0]
        add_dish(self.coming, dish := uuid4(), text("Pie"), member.player)
        issue_token(cast.owner.user, text("Token"))
        day, payment = self.coming.local_start.date(), self._payment(booking)
        lobby = open_lobby(self.coming)
        arrival = ask_to_join(lobby, text("Ana"), "a phone")
        ask_to_join(open_lobby(self.playing), text("Late"), "a phone")
        set_nickname(game.entrant(2, 2), text("Red")[:20], by=cast.host.user)
        elsewhere = self._at_a_quick_game() | self._at_a_benefit() | at_a_gala(self)
        self.values = {
            "arrival_id": arrival.pk,
            "entrant_id": game.entrant(2, 1).pk,
            "slug": venue.slug,
            "event_id": self.coming.pk,
            "series_id": start_series(self.coming, Repeat("FREQ=WEEKLY", day, day), time(19)).pk,
            "invitation": invite(self.coming, [(text("Ivy"), "ivy@example.com")])[0].key,
            "booking_id": booking.pk,
            "ticket_id": booking.own_ticket.pk,
            "upload_id": keep_upload(self.coming, text("Ana Ruiz").encode()).pk,
            "member_id": member.pk,
            "feed_key": member.feed_key,
            "dish_id": dish,
            "rules_id": self.send("POST", "venues/tap-room/houses/", **self._house())["id"],
            "round_id": game.night.round.pk,
            "round": 1,
            "number": 1,
            "entry_id": over.night.round.entries.filter(table__number=1).first().uid,
            "award_id": award.pk,
            "line_id": venue.kitty_entries.create(
                amount=-500, currency=venue.currency, reason=text("Dice")
            ).uid,
            "player_id": hers.pk,
            "league_id": league.pk,
            "season_id": season.pk,
            "user_id": cast.host.user.pk,
            "merge_id": league.merges.create(keep=hers, other=other).pk,
            "adjustment_id": season.adjustments.create(
                player=hers, points=1, reason=text("Why")
            ).pk,
            "batch_id": league.batches.create(venue=venue).pk,
            "claim_id": venue.claims.create(user=self.player.user, name=text("Other")).pk,
            "webhook_id": venue.endpoints.create(
                url="https://a.invalid", sealed_secret=encrypt("")
            ).pk,
            "account_id": Account.objects.create(venue=venue, is_test=True, trouble=text("No")).pk,
            "promo_id": payment.promo_id,
            "payment_id": payment.pk,
            "refund_id": payment.refunds.create(
                amount=1, reason="by_staff", status="failed", problem=text("No")
            ).pk,
            "token": unsubscribe_path(venue, "ana@example.com").split("/")[2],
            "name": self._picture(),
            "kind": "csv",
            "what": "scorecards",
        }
        sheet = f"NAME\tDATE\tWINS\n{text('Ana')}\t2026-01-05\t3".encode()
        ticket = over.event.bookings.get(email="ana@example.com").own_ticket
        standing = StandingSeat.objects.create(
            series_id=self.values["series_id"], player=ticket.player, ticket=ticket.pk
        )
        # By the start of a path, or a part of it. The first that fits is used.
        self.exceptions = {
            **elsewhere,
            "/backups/<name>": {"name": self._backup()},
            "/welcome/": {"key": owner._key()},
            "/sign-in/phone/": {"key": issue_pass(cast.host.user, "/").split("/")[3]},
            "/ticket/<key>/rounds/": {"key": ticket.key},
            "/ticket/<key>/card.jpg": {"key": ticket.key},
            "/following/": {"key": venue.followers.create(email="ana@example.com").key},
            "/standing/<key>": {"key": standing.key},
            "/n/<code>": {"code": self.coming.short_code},
            "winners.jpg": {"event_id": self.played.pk},
            "/summary/": {"event_id": self.played.pk},
            "/ticket/": {"key": booking.own_ticket.key},
            "/pay/": {"key": payment.key},
            "/receipt/": {"key": payment.receipt_key},
            "/club/<key>": {"key": member.key},
            "/screen/": {"key": game.night.screen_key},
            "/join/<key>": {"key": lobby.key},
            "/waiting/<key>": {"key": arrival.key},
            "/seats/<key>": {"key": game.night.seats_key},
            "/p/": {"key": Profile.objects.create(user=self.player.user, name=text("Ana")).key},
            "/t/<key>/prizes/": {"key": over.table(1).key},
            "<key>": {"key": game.table(2).key},
            "<league_id>/import/": {
                "upload_id": league.uploads.create(venue=venue, content=sheet).pk
            },
            "night/codes/": {"event_id": self.playing.pk},
            "night/my-": {"event_id": self.playing.pk},
            "night/scores/": {"event_id": self.playing.pk},
            "night/players/": {
                "event_id": self.playing.pk,
                "player_id": game.entrant(2, 1).player_id,
            },
            "night": {"event_id": self.played.pk},
            "awards": {"event_id": self.played.pk},
        }
        run_due()

    def send(self, method, path, **body):
        response = self.cast.owner.api(method, path, body)
        assert response.status_code < 300, response.text
        return response.json()

    def values_for(self, route):
        fitting = next((each for part, each in self.exceptions.items() if part in route), {})
        return self.values | fitting

    def path(self, route, **other):
        values = self.values_for(route) | other
        return re.sub(r"<(\w+)>", lambda name: str(values[name[1]]), route)

    def set_venue_for(self, route):
        """Make the venue a club or a bar, as the route needs.

        Each has pages that the other lacks.
        """
        is_a_club = bool(re.search("club|member|rota|replies", route))
        Venue.objects.filter(pk=self.cast.venue.pk).update(is_private=is_a_club)

    def ask(self, person, method, route, **other):
        path = self.path(route, **other)
        if path.startswith("/api/v1/"):
            return person.api(
                method, path.removeprefix("/api/v1/"), None if method == "GET" else {}
            )
        return getattr(person.browser, method.lower())(path)

    def _at_a_quick_game(self):
        """Have the owner play a quick game in another browser, and return its routes' ids."""
        names = [self.text(each) for each in ("Ana", "Bo", "Cy", "Di")]
        self.hostess = hers = Hostess(self.cast.owner.user).starts(names)
        Venue.objects.filter(pk=hers.venue.pk).update(locale=self.cast.venue.locale)
        return {
            "/play/e/": {"event_id": hers.event.pk},
            "/play/host/": {"key": hers.key},
            "/results/": {"key": QuickNight.objects.get(event=hers.event).results_key},
        }

    def _at_a_benefit(self):
        """Hold a benefit too, and return the ids for the routes that need one."""
        text, event = self.text, self._event()
        self.benefit = benefit = Benefit(self.cast, event)
        kinds = (benefit.early, benefit.regular, benefit.table)
        for each in (*kinds, benefit.dinner, benefit.chances, benefit.raffle):
            each.name = text(each.name)
            each.save()
        options = {"required": True, "choices": [text("A")], "each_guest": True}
        self.send("PATCH", f"events/{event.pk}/", question_options={text("Q"): options})
        party = Party(text("Eve"), "eve@example.com", order=benefit.order(None, 1, 2, 1000))
        self.buyer = buyer = book(event, party)
        ids = {
            "event_id": event.pk,
            "booking_id": buyer.pk,
            "key": buyer.own_ticket.key,
            "raffle_id": benefit.raffle.pk,
            "purchase_id": buyer.purchases.first().pk,
            "taking_id": benefit.takes(buyer, 4700).uid,
        }
        set_cause(event, text("Pantry"), text("About"), 500000)
        ids["sponsor_id"] = add_sponsor(event, text("Shop"), self._picture()).pk
        ids["line_id"] = add_entry(event, 9000, text("Auction"), id=uuid4()).uid
        parts = ["price-list", "takings"]
        parts += ["/give/", "/gifts/", "/questions/", "order-totals", "<key>/order/"]
        parts += ["<key>/answers/", "<key>/receipt/"]
        parts += ["benefit", "cause", "sponsors", "other-money", "ledger/lines", "raised"]
        return ids_for_the_door(self, ids) | dict.fromkeys(parts, ids)

    def _payment(self, booking):
        venue = self.cast.venue
        venue.least_charge = 50
        venue.save(update_fields=["least_charge"])
        return Payment.objects.create(
            booking=booking,
            status="paid",
            seats=1,
            full_price=500,
            seat_price=450,
            currency="USD",
            promo=venue.promos.create(code="TEN", percent_off=10, event=booking.event),
            name=booking.name,
            ticket_key=booking.own_ticket.key,
            is_test=True,
            starts_at=booking.event.starts_at,
            paid_at=booking.created_at,
        )

    def _house(self):
        word = self.text("")[:20] or self.text("Word")
        words = dict.fromkeys(("bunco_word", "mini_word", "prop"), word)
        prizes = [{"category": "most_buncos", "gift": self.text("Hat")}]
        return {
            "name": self.text("Ours"),
            "rules": {"preset": "bar"},
            "customs": words,
            "prizes": prizes,
        }

    def _event(self):
        text = self.text
        texts = {name: text(name) for name in ("title", "description", "theme", "address")}
        self.send("PATCH", f"events/{self.cast.event(20).pk}/", questions=[text("Q")], **texts)
        event = self.cast.venue.events.latest("starts_at")
        self.send("PUT", f"events/{event.pk}/house/", **self._house())
        for name in ("Ana", "Bo", "Cy", "Di"):
            party = {"name": text(name), "email": f"{name.lower()}@example.com"}
            more = {
                "guests": [text(f"{name}a")],
                "answers": {text("Q"): text("A")},
                "note": text("N"),
            }
            self.send("POST", f"events/{event.pk}/bookings/", **party, **more)
        return event

    def _game(self, event):
        self.send("POST", f"events/{event.pk}/night/", players="booked")
        return Game(nights().get(pk=event.pk))

    def _backup(self):
        daily.folder().mkdir(exist_ok=True)
        (daily.folder() / "headtable-2020-01-01.zip").touch()
        return "headtable-2020-01-01"

    def _picture(self):
        Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
        return PictureField(longest_side=8).clean(SimpleUploadedFile("a.png", file.getvalue()))
