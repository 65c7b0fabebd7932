"""Run pretix untuned: 2 gunicorn workers and 2 Celery processes, on our PostgreSQL and Redis."""

import asyncio
import json
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import aiohttp
import httpx
import psycopg

from benchmarks.figures import say
from benchmarks.load import browser, fetch, views_a_second
from benchmarks.rush import SEATS, Way, form_with, legs_of_a_rush, send_people
from benchmarks.site import Json, Site, check, cpu_seconds, megabytes
from tests.faults.servers import Redis
from tests.running_site import eventually, free_port

DATABASE = "headtable_bench_pretix"  # It is kept, since pretix takes minutes to migrate.
INSIDE = Path(__file__).parent / "inside"
FIRST_POLL, LATER_POLLS = 0.1, 0.25  # In seconds, as its own page waits for a task.


class Pretix:
    def __init__(self, environment: Path, site: Site) -> None:
        self.bin, self.folder = environment.resolve() / "bin", site.folder / "pretix"
        self.folder.mkdir()
        self.url, self.redis = f"http://127.0.0.1:{free_port()}", Redis(self.folder)
        self.postgres = urlsplit(site.postgres)
        self.errors = 0  # Buyers who were refused, but not because the seats had gone.
        self.processes: list[subprocess.Popen[bytes]] = []
        redis = self.redis.url.removesuffix("0")
        settings = {
            "pretix": {"url": self.url, "datadir": self.folder, "ecb_rates": "off"},
            "database": {
                "backend": "postgresql",
                "name": DATABASE,
                "host": self.postgres.hostname,
                "port": self.postgres.port or 5432,
                "user": self.postgres.username,
                "password": self.postgres.password or "",
            },
            "redis": {"location": f"{redis}0", "sessions": "true"},
            "celery": {"broker": f"{redis}1", "backend": f"{redis}2"},
            "django": {"debug": "off"},
        }
        self.env = os.environ | {
            f"PRETIX_{section}_{name}".upper(): str(value)
            for section, values in settings.items()
            for name, value in values.items()
        }
        self.env |= {"PRETIX_PRETIX_LOGLEVEL": "WARNING", "PYTHONPATH": str(INSIDE)}
        self.env["DJANGO_SETTINGS_MODULE"] = "without_mail"

    def __enter__(self) -> Self:
        say("  Starting pretix")
        with self._connect("postgres") as database, suppress(psycopg.errors.DuplicateDatabase):
            database.execute(f"CREATE DATABASE {DATABASE}")
        self.redis.start()
        try:
            self._run("python", "-m", "pretix", "migrate")
            self._start("gunicorn", "pretix.wsgi", "--workers=2", f"--bind={self.url[7:]}")
            self._start("celery", "--app=pretix.celery_app", "worker", "--concurrency=2")
            self.event = self._new_event()
            eventually(self._answers)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait()
        self.redis.stop()

    def idle_megabytes(self) -> float:
        async def warm_up() -> None:
            for number in range(8):
                async with browser() as http:
                    await self.through_pages(self.event, http, number)

        asyncio.run(warm_up())
        self._wait_until_idle()
        return megabytes(self.processes)

    def views_a_second(self) -> float:
        return asyncio.run(views_a_second(self.event["url"], b"cart/add"))

    def rush(self, way: Way, legs: int, after_each: Callable[[], object]) -> float:
        """Sell out one event in several legs, and call `after_each` once pretix is idle again."""
        event, sold = self._new_event(), []
        for people in legs_of_a_rush(legs):
            sold.append(asyncio.run(send_people(partial(way, event), people)))
            say(f"  pretix: {sold[-1].booked} seats in {sold[-1].seconds:.0f} s")
            self._wait_until_idle()
            after_each()
        booked = sum(each.booked for each in sold)
        with self._connect(DATABASE) as database:
            paid = "SELECT id FROM pretixbase_order WHERE event_id = %s AND status = 'p'"
            orders = database.execute(paid, [event["id"]]).rowcount
        # In a rush it can sell a seat beyond its quota, which then counts toward its rate.
        check(
            orders == booked >= SEATS, f"pretix told {booked} people yes, and has {orders} orders."
        )
        return booked / sum(each.seconds for each in sold)

    async def through_pages(self, event: Json, http: aiohttp.ClientSession, number: int) -> bool:
        """Book through pretix's pages, and return whether she got a seat.

        They are the event's page, the cart, her details, the confirmation and the order.
        """
        item = f"item_{event['item']}"
        page = (await fetch(http, event["url"])).decode()
        offer = form_with(f'name="{item}"', page)
        self.errors += not offer and "availability-box" not in page
        if not offer or not await self._task(http, offer[0], {**offer[1], item: "1"}):
            return False
        async with http.get(f"{event['url']}checkout/start") as response:
            _action, fields = form_with('name="email"', await response.text()) or ("", {})
        fields |= {name: f"Buyer{number}" for name in fields if "attendee_name" in name}
        fields["email"] = f"b{number}@example.com"
        async with http.post(response.url, data=fields) as response:
            page = await response.text()
        check(response.url.path.endswith("/confirm/"), "pretix refused her details.")
        token = {"csrfmiddlewaretoken": fields["csrfmiddlewaretoken"]}
        _action, fields = form_with("btn-primary", page[page.find("<main") :]) or ("", token)
        return await self._task(http, response.url.path, fields)

    async def through_the_api(self, event: Json, http: aiohttp.ClientSession, number: int) -> bool:
        url = f"{self.url}/api/v1/organizers/{event['organizer']}/events/bunco/orders/"
        order = {
            "email": f"b{number}@example.com",
            "send_email": True,
            "payment_provider": "free",
            "positions": [{"item": event["item"], "attendee_name": f"Buyer {number}"}],
        }
        token = {"Authorization": f"Token {event['token']}"}
        async with http.post(url, json=order, headers=token) as response:
            answer = await response.text()
        check(response.status == 201 or "quota" in answer, answer[:200])
        return response.status == 201

    async def _task(self, http: aiohttp.ClientSession, path: str, fields: Json) -> bool:
        """Send a form, wait for its background task, and open the page that follows."""
        by_script = {"X-Requested-With": "XMLHttpRequest"}
        async with http.post(
            self.url + path, data={**fields, "ajax": "1"}, headers=by_script
        ) as sent:
            state = first = await sent.json(content_type=None)
        for poll in range(500):
            if state.get("redirect"):
                break
            await asyncio.sleep(LATER_POLLS if poll else FIRST_POLL)
            async with http.get(self.url + first["check_url"], headers=by_script) as response:
                state = await response.json(content_type=None)
        await fetch(http, self.url + state["redirect"].removeprefix(self.url))
        self.errors += not state["success"] and "no longer available" not in str(state)
        return bool(state["success"])

    def _new_event(self) -> Json:
        event = json.loads(self._run("python", str(INSIDE / "new_event.py"), str(SEATS)))
        return {**event, "url": f"{self.url}/{event['organizer']}/bunco/"}

    def _answers(self) -> bool:
        with suppress(httpx.TransportError):
            return httpx.get(self.event["url"], timeout=60, trust_env=False).is_success
        return False

    def _wait_until_idle(self) -> None:
        """Wait until pretix is idle, so that its mail does not run on into our next measurement."""
        for _second in range(600):
            before = cpu_seconds(self.processes)
            time.sleep(1)
            if cpu_seconds(self.processes) - before < 0.05:
                return

    def _connect(self, name: str) -> psycopg.Connection:
        return psycopg.connect(self.postgres._replace(path=f"/{name}").geturl(), autocommit=True)

    def _run(self, program: str, *arguments: str) -> str:
        command = [str(self.bin / program), *arguments]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        check(done.returncode == 0, done.stderr[-2000:])
        return done.stdout

    def _start(self, program: str, *arguments: str) -> None:
        with (self.folder / f"{program}.log").open("wb") as log:
            command = [str(self.bin / program), *arguments]
            self.processes.append(
                subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=log, stderr=log)
            )
