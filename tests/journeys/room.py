"""One night on a running site, set up through its API, with its host signed in on request."""

from functools import cache
from uuid import uuid4

from tests.journeys.pad import Pad
from tests.names import email_of, name_of

OWNER = "owner@example.com"


@cache
def _staff(site):
    return site.staff(OWNER)


@cache
def _owners_cookies(site):
    link = site.printed_link("welcome")
    site.http.get(link)
    site.http.post(
        link, data={"email": OWNER, "csrfmiddlewaretoken": site.http.cookies["csrftoken"]}
    )
    cookies = [
        {"name": name, "value": value, "url": site.url} for name, value in site.http.cookies.items()
    ]
    site.http.cookies.clear()
    return cookies


class Room:
    def __init__(self, site, players, *, venue="The Tap Room", new_phone=None, **rules):
        """`players` is a number, or their names."""
        self.site, self.staff, self.new_phone = site, _staff(site), new_phone
        self.slug = uuid4().hex[:8]
        self.staff(
            "POST",
            "venues/",
            {"name": venue, "slug": self.slug, "time_zone": "UTC", "currency": "USD"},
        )
        self.plan(players, **rules)

    def plan(self, players, **rules):
        """Make another event at the venue, which is then this room's."""
        names = list(map(name_of, range(players))) if isinstance(players, int) else players
        details = {"title": "Bunco", "starts_at": "2090-07-01T19:00Z", "published": True}
        self.event = self.staff(
            "POST", f"venues/{self.slug}/events/", {**details, "seats": len(names) + 4}
        )
        self.path, self.manage = f"events/{self.event['id']}/", f"/manage/e/{self.event['id']}/"
        self.staff("PUT", f"{self.path}rules/", {"preset": "bar", **rules})
        self.tickets = {}
        for number, name in enumerate(names):
            party = {"name": name, "email": email_of(name_of(number))}
            self.tickets[name] = self.site.api("POST", f"{self.path}bookings/", party)["tickets"][
                0
            ]["url"]
        return self

    def start(self):
        self.staff("POST", f"{self.path}night/", {"players": "booked"})
        return self

    @property
    def night(self):
        return self.staff("GET", f"{self.path}night/")

    def table(self, number):
        return self.night["tables"][number - 1]

    def names(self, number):
        return [seat and seat["name"] for seat in self.table(number)["seats"]]

    def enter(self, number, **entry):
        table = self.table(number)
        body = {"id": str(uuid4()), "round": table["round"], **entry}
        return self.site.api("POST", f"tables/{table['key']}/entries/", body)

    def bunco(self, number, seat=1):
        return self.enter(number, type="tally", score="bunco", seat=seat)

    def play_round(self):
        """Team 1 wins everywhere, with no bunco."""
        for table in reversed(self.night["tables"]):
            self.enter(table["number"], type="totals", score=[21 if table["number"] == 1 else 9, 4])
        return self

    def next(self):
        self.staff("POST", f"{self.path}night/next/", {"round": self.night["round"]})

    def finish(self):
        self.staff("POST", f"{self.path}night/finish/")

    def skip_ceremony(self):
        """Press the host's button without a browser. The API has no route for it."""
        cookies = {each["name"]: each["value"] for each in _owners_cookies(self.site)}
        self.site.http.post(
            f"{self.site.url}{self.manage}night/ceremony/",
            data={"skip": "", "csrfmiddlewaretoken": cookies["csrftoken"]},
            headers={"Cookie": "; ".join(map("=".join, cookies.items()))},
        )
        self.site.http.cookies.clear()

    def phone(self, url, **options):
        page = self.new_phone(**options)
        page.goto(url)
        return page

    def pad(self, number):
        return Pad(self.phone(self.table(number)["url"]))

    def host(self, page="night/", **options):
        host = self.new_phone(**options)
        host.context.add_cookies(_owners_cookies(self.site))
        host.goto(f"{self.site.url}{self.manage}{page}")
        return host
