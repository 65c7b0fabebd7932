import re

from django.core import mail
from django.utils import timezone

from core.accounts.models import User
from core.accounts.tokens import issue_token
from core.mail.models import MailServer
from core.outbox.runner import run_due
from core.webhooks import posting
from tests.cast import Person
from tests.core.accounts.test_two_factor import App
from tests.writes import Write

PACKAGES = (
    *("core.webhooks", "core.accounts", "core.offline", "core.pictures", "config", "operations"),
    *("core.venues.views.staff", "core.venues.views.tokens", "core.venues.views.unsubscribe"),
    *("core.venues.views.log", "core.venues.api.staff", "allauth", "django"),
)
# Pages by their path alone, and API routes with their method.
ONLY_READ = [
    *("/healthz", "/manage/status/", "/signed-in/", "/manage/v/<slug>/log/", "/pictures/<name>"),
    # These two change files in the data folder, and no record.
    *("/manage/backups/", "/manage/phones/", "/manage/backups/<name>.zip"),
    *("/manifest.webmanifest", "/no-signal/", "/worker.js"),
    *("POST /api/v1/", "POST /api/v1/no-slash"),
]


def writes(scene):
    yield from _staff(scene)
    yield from _webhooks(scene)
    yield from _signing_in(scene)
    yield from _the_site(scene)


def _staff(scene):
    page, api = "POST /manage/v/<slug>/staff/", "/api/v1/venues/<slug>/staff/"
    new, host = {"email": "new@example.com", "role": "host"}, scene.cast.host.user
    hers = {"member": host.memberships.get().pk, "seen": "host"}
    yield Write(page, "Added new@example.com to the staff", new | {"invite": ""})
    yield Write(page, "host@example.com from Host to Manager", hers | {"role": "manager"})
    yield Write(page, "Took host@example.com off the staff", hers | {"remove": ""})
    yield Write(f"POST {api}", "Added new@example.com to the staff", new)
    yield Write(f"POST {api}", "from Host to Owner", {"email": host.email, "role": "owner"})
    yield Write(f"DELETE {api}<user_id>/", "Took host@example.com off the staff")
    yield Write("POST /manage/tokens/", "Made the API token “Till”", {"make": "", "name": "Till"})
    issue_token(scene.cast.owner.user, "Old")
    revoking = {"revoke": scene.cast.owner.user.tokens.get(name="Old").pk}
    yield Write("POST /manage/tokens/", "Revoked the API token “Old”", revoking)
    yield Write("POST /unsubscribe/<token>/", None, person=scene.cast.nobody)


def _webhooks(scene):
    def refuse(*_address):
        raise ConnectionRefusedError

    patch = scene.fixture("monkeypatch").setattr
    patch(posting, "getaddrinfo", lambda _name, port, **_: [(0, 0, 0, "", ("93.184.216.34", port))])
    patch(posting, "create_connection", refuse)
    page, new = "POST /manage/v/<slug>/webhooks/", {"url": "https://b.invalid/secret"}
    chosen, one = {"endpoint": scene.values["webhook_id"]}, "/api/v1/webhooks/<webhook_id>/"
    yield Write(page, "Added a webhook at b.invalid.", new | {"add": ""})
    yield Write(page, "Tested the webhook at a.invalid", chosen, adds_again="It is another test.")
    yield Write(page, "Removed the webhook at a.invalid", chosen | {"remove": ""})
    yield Write("POST /api/v1/venues/<slug>/webhooks/", "Added a webhook at b.invalid.", new)
    yield Write(f"POST {one}deliveries/", "Tested the webhook at a.invalid")
    yield Write(f"DELETE {one}", "Removed the webhook at a.invalid")
    scene.cast.venue.endpoints.update(paused_at=timezone.now())
    yield Write(page, "Resumed the webhook at a.invalid", chosen | {"resume": ""})
    scene.cast.venue.endpoints.update(paused_at=timezone.now())
    yield Write(f"POST {one}resume/", "Resumed the webhook at a.invalid")


def _signing_in(scene):
    host, asking = scene.cast.host.user, {"email": "host@example.com"}
    yield Write("POST /sign-in/", None, asking, person=Person(), adds_again="It is a new code.")
    yield Write("POST /sign-in/code/", None, _mailed_code(phone := Person()), person=phone)
    yield Write("POST /sign-in/phone/", None, adds_again="It is for another phone.")
    yield Write("POST /sign-in/phone/<key>/", None, person=Person())
    yield Write("POST /sign-out/", None, person=Person(host))

    turning_on = {"on": "", "code": App((laptop := Person(host)).sees("/manage/two-factor/")).code}
    yield Write("POST /manage/two-factor/", None, turning_on, person=laptop)
    app = App((laptop := Person(host)).sees("/manage/two-factor/"))
    spare = re.search(
        r"\w{4}-\w{4}-\w{4}", laptop.sends("/manage/two-factor/", on="", code=app.code)
    )
    (phone := Person()).sends("/sign-in/code/", _mailed_code(phone))
    yield Write("POST /sign-in/second-step/", None, {"code": spare[0]}, person=phone)


def _mailed_code(person):
    person.sends("/sign-in/", email="host@example.com")
    run_due()
    return {"code": re.search(r"\d{6}", mail.outbox[-1].body)[0]}


def _the_site(scene):
    yield Write("POST /manage/remove-sample/", None, person=Person(scene.operator.user))
    MailServer.objects.create(host="127.0.0.1", port=1, sender="op@example.com")
    yield Write("POST /manage/mail/", None, {"stop": ""}, person=Person(scene.operator.user))
    User.objects.update(is_site_owner=False)
    yield Write("POST /welcome/<key>/", None, {"email": "first@example.com"}, person=Person())
