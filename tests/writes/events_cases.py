from datetime import time, timedelta
from io import BytesIO
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from bookings.clubs.hostesses import set_hostess
from bookings.clubs.membership import add_members
from bookings.clubs.models import Kind, Member
from bookings.events.models import Event
from bookings.events.planning import cancel_event
from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.events.series_editing import cancel_this_and_later
from bookings.payments.models import Account, Payment
from bookings.rosters.roster import Listed
from core.outbox.models import Job
from core.venues.models import Venue
from tests.bookings.payments.shop import Shop
from tests.cast import Person
from tests.fake_stripe import StripeAccount
from tests.writes import Write

PACKAGES = (
    "bookings.clubs",
    "bookings.events",
    "bookings.payments",
    "core.venues.api.venues",
    "core.venues.views.public_page",
    "core.venues.views.venue",
    "games.nights.views.event_form",
)
# Pages by their path alone, and API routes with their method.
ONLY_READ = [
    "/e/<event_id>/preview.jpg",
    "/n/<code>/",
    "/",
    "/calendar.ics",
    "/club/<feed_key>/calendar.ics",
    "/e/<event_id>/calendar.ics",
    "/manage/",
    "/manage/e/<event_id>/poster/",
    "/manage/v/<slug>/",
    "/manage/v/<slug>/share/",
    "/pay/<key>/",
    "/receipt/<key>/",
    "/v/<slug>/",
    "/v/<slug>/calendar.ics",
    "/v/<slug>/embed/",
    "POST /manage/series/<series_id>/",  # Its buttons each post to another route.
    # Stripe sends these, and `tests/bookings/payments` repeats them in any order.
    "POST /pay/<key>/back/",
    "POST /pay/<key>/done/",
    "POST /stripe/<account_id>/",
]
VENUE, EVENT = "/api/v1/venues/<slug>/", "/api/v1/events/<event_id>/"
SETTINGS = {"name": "Snug", "time_zone": "UTC", "currency": "USD", "locale": "en-US"}
NIGHT = {"title": "Gala", "seats": 12}


def writes(scene):
    yield Write("POST /manage/v/<slug>/page/", "the phone number", {"phone": "555-0199"})
    for area in (venue_writes, event_writes, series_writes, card_writes, member_writes):
        yield from area(scene)
    yield from club_night_writes(scene)


def picture():
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    return {"file": SimpleUploadedFile("a.png", file.getvalue())}


def venue_writes(scene):
    form = SETTINGS | {"accent": "plum"}
    yield Write("POST /manage/new/", "Opened Snug", form)
    yield Write("POST /api/v1/venues/", "Opened Snug", SETTINGS | {"slug": "snug"})
    yield Write("POST /manage/v/<slug>/edit/", "from America/Chicago to UTC", form)
    yield Write(f"PATCH {VENUE}", "from “Tap” to “Snug”", {"name": "Snug"})
    yield Write(f"PUT {VENUE}logo/", "Tap: the logo", picture(), is_multipart=True)
    Venue.objects.update(logo="a.png")
    yield Write(f"DELETE {VENUE}logo/", "Tap: the logo")
    for route in ("/manage/v/<slug>/retry/", f"{VENUE}failures/retry/"):
        failed = {"attempts": 32, "last_error": "550", "due_at": None}
        arguments = {"series_id": str(uuid4())}
        venue_id = scene.cast.venue.pk
        Job.objects.create(
            name="events.top_up_series", venue_id=venue_id, arguments=arguments, **failed
        )
        yield Write(f"POST {route}", "Retried 1 failing job")


def event_writes(scene):
    form = NIGHT | {"day": "2090-07-01", "time": "19:00", "preset": "bar"}
    yield Write("POST /manage/v/<slug>/new-night/", "Planned “Gala” on Jul 1, 2090", form)
    body = NIGHT | {"starts_at": "2090-07-01T19:00Z", "published": True}
    yield Write(f"POST {VENUE}events/", "Planned “Gala”", body)
    priced = form | {"entry": "door", "price": 15}
    yield Write("POST /manage/e/<event_id>/edit/", "the price, from $0 to $15", priced)
    yield Write(f"PATCH {EVENT}", "the seats, from 20 to 12", NIGHT)
    yield Write(f"PUT {EVENT}picture/", "the picture", picture(), is_multipart=True)
    Event.objects.update(picture="a.png")
    yield Write(f"DELETE {EVENT}picture/", "the picture")
    for start in ("/manage/e/<event_id>/", EVENT):
        yield Write(f"POST {start}copy/", "Copied “title”", {"nonce": "1"})
        yield Write(f"POST {start}cancel/", "Canceled “title”")
        cancel_event(scene.coming)
        yield Write(f"POST {start}restore/", "Put “title”")
    yield Write(f"POST {EVENT}invitations/", "Invited 1 person to “title”", {"name": "Jo"})
    yield Write(f"DELETE {EVENT}invitations/<invitation>/", "Withdrew an invitation to “title”")


def series_writes(scene):
    def three_weeks():
        event = scene.cast.event()
        day = event.local_start.date()
        start_series(event, Repeat("FREQ=WEEKLY", day, day + timedelta(weeks=2)), time(19))
        return event

    form = NIGHT | {"day": "2090-07-01", "time": "19:00", "preset": "bar", "pattern": "weekly"}
    three = form | {"last_day": "2090-07-15"}
    yield Write("POST /manage/v/<slug>/new-night/", "repeat, with 3 dates", three)
    body = {"first": "2090-07-01T19:00", "repeat": "FREQ=WEEKLY;COUNT=3", "published": True}
    yield Write(f"POST {VENUE}series/", "repeat, with 3 dates", NIGHT | body)
    later = three | {"scope": "later"}
    ids = {"event_id": three_weeks().pk}
    yield Write("POST /manage/e/<event_id>/edit/", "to “Gala”", later, ids)
    yield Write(f"PATCH {EVENT}and-later/", "3 dates in all", NIGHT, {"event_id": three_weeks().pk})
    for route in ("/manage/e/<event_id>/cancel/", f"{EVENT}and-later/cancel/"):
        ids = {"event_id": three_weeks().pk}
        yield Write(f"POST {route}", "canceled 3 dates", {"later": "on"}, ids)
    cancel_this_and_later(event := three_weeks())
    undo = {"ending": event.series.endings.get().pk}
    yield Write("POST /manage/e/<event_id>/restore/", "with 3 dates", undo, {"event_id": event.pk})


def card_writes(scene):
    stripe, cards = scene.fixture("stripe"), "POST /manage/v/<slug>/cards/"
    key, secret = {"key": StripeAccount(stripe).key}, {"webhook_secret": "whsec_12345678"}
    yield Write(cards, "Connected Stripe", key | {"connect": ""})
    yield Write(f"PUT {VENUE}stripe/", "Connected Stripe", key)
    yield Write(cards, "signing secret", secret | {"webhook": ""})
    yield Write(cards, "refunds until 2 hours", {"terms": "", "refund_hours": 2})
    yield Write(f"PATCH {VENUE}stripe/", "no refunds", secret | {"refund_hours": None})
    yield Write(cards, "Disconnected Stripe", {"disconnect": ""})
    yield Write(f"DELETE {VENUE}stripe/", "Deleted 1 test payment")

    codes = "POST /manage/v/<slug>/promo-codes/"
    yield Write(codes, "FIVE, for $5 off", {"add": "", "code": "five", "amount_off": 5})
    yield Write(f"POST {VENUE}promo-codes/", "for 50% off", {"code": "HALF", "percent_off": 50})
    yield Write(codes, "Ended the promo code TEN", {"end": scene.values["promo_id"]})
    yield Write("DELETE /api/v1/promo-codes/<promo_id>/", "Ended the promo code TEN")

    def with_a_failed_refund():
        Payment.objects.all().delete()
        Account.objects.all().delete()
        shop = Shop(scene.cast, stripe, None)
        payment = shop.sells(shop.event(), "Flo").payment
        failed = payment.refunds.create(amount=300, reason="by_staff", status="failed")
        return {"payment_id": payment.pk, "refund_id": failed.pk}

    page, api = "POST /manage/payment/<payment_id>/", "POST /api/v1/payments/<payment_id>/refunds/"
    refund, says = {"id": str(uuid4()), "refund": ""}, "Refunded $2 of the card payment for Flo"
    yield Write(page, says, refund | {"amount": 2}, with_a_failed_refund())
    yield Write(api, says, refund | {"amount": 200}, with_a_failed_refund())
    for step, says in (("again", "$3 for Flo again"), ("by_hand", "$3 for Flo as paid back")):
        ids = with_a_failed_refund()
        yield Write(page, says, {step: ids["refund_id"]}, ids)
        yield Write(f"{api}<refund_id>/{step.replace('_', '-')}/", says, {}, with_a_failed_refund())


def club(scene):
    """Make the venue a club of Mae and Nan, and return the two."""
    scene.set_venue_for("club")
    add_members(scene.cast.venue, [Listed(1, "Nan", "nan@example.com")], Kind.REGULAR)
    return list(Member.objects.order_by("position"))


def member_writes(scene):
    page, api = "POST /manage/member/<member_id>/", "/api/v1/members/<member_id>/"
    club(scene)
    people = {"add": "", "people": "Zoe", "kind": "regular"}
    yield Write("POST /manage/v/<slug>/members/", "Added as regulars: Zoe", people)
    club(scene)
    yield Write(f"POST {VENUE}members/", "Added as regulars: Zoe", {"name": "Zoe"})
    club(scene)
    yield Write(page, "Mae: her email", {"save": "", "name": "Mae", "kind": "former"})
    club(scene)
    yield Write(f"PATCH {api}", "Mae: she is now a substitute", {"kind": "substitute"})
    mae, nan = club(scene)
    yield Write(page, "Moved Nan up", {"before": mae.pk}, {"member_id": nan.pk})
    mae, nan = club(scene)
    yield Write(page, "Replaced the link of Mae", {"renew": mae.link_mark})
    club(scene)
    yield Write(f"POST {api}renew-link/", "Replaced the link of Mae")
    club(scene)
    yield Write(page, "Emailed Mae", {"mail": ""}, adds_again="She may want it sent again.")
    club(scene)
    yield Write(f"POST {api}mail-link/", "Emailed Mae")
    mae, nan = club(scene)
    yield Write(
        "POST /manage/v/<slug>/rota/", "Made Nan the hostess", {scene.coming.pk.hex: nan.pk}
    )
    club(scene)
    yield Write("POST /manage/v/<slug>/rota/", "Made Mae the hostess", {"fill": ""})
    club(scene)
    yield Write(f"POST {VENUE}rota/fill/", "Made Mae the hostess")
    mae, nan = club(scene)
    yield Write(f"PUT {EVENT}club/hostess/", "Made Nan the hostess", {"member": str(nan.pk)})


def club_night_writes(scene):
    page, api = "POST /manage/e/<event_id>/replies/", f"{EVENT}club/"
    mae, pie = scene.values["member_id"], scene.values["dish_id"]
    bars = {"dish": "", "id": uuid4(), "what": "Bars"}
    for route, says, body in (
        (page, ": Mae, Nan", {"ask": ""}),
        (page, "a yes from Mae, Nan", {"all_yes": ""}),
        (page, "a yes from Mae", {"yes": mae}),
        (page, "a no from Mae", {"no": mae}),
        (page, "Gave Mae a seat", {"seat": mae}),
        (page, "Packed the bell", {"pack": "bell"}),
        (page, "Put “Bars” on the list", bars),
        (page, "Took “Pie” off the list", {"remove": pie}),
        (f"POST {api}ask/", ": Mae, Nan", {}),
        (f"POST {api}replies/", "a no from Mae", {"member": str(mae), "reply": "no"}),
        (f"POST {api}box/", "Packed the dice", {"name": "dice", "packed": True}),
        (f"POST {api}dishes/", "Put “Bars” on the list", {"what": "Bars"}),
        (f"DELETE {api}dishes/<dish_id>/", "Took “Pie” off the list", {}),
    ):
        club(scene)
        yield Write(route, says, body)
    set_hostess(scene.coming, club(scene)[0])
    yield Write(page, "signs Mae in", {"pass": ""}, adds_again="Each code works only once.")
    for step in ({"yes": ""}, {"no": ""}, {"give_up": pie}, {"take": pie}, bars):
        club(scene)
        body = step | {"night": scene.coming.pk}
        yield Write("POST /club/<key>/", None, body, person=scene.cast.nobody)
    set_hostess(scene.coming, club(scene)[0])
    yield Write("POST /club/<key>/", None, {"run": "", "night": scene.coming.pk}, person=Person())
    club(scene)
    yield Write("POST /ticket/<key>/club/", None, bars, person=scene.cast.nobody)
