"""Run the site as real processes on loopback."""

import atexit
import email
import email.policy
import hashlib
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg
import redis

CHECKOUT = Path(__file__).parent.parent
HEADTABLE = [sys.executable, str(CHECKOUT / "manage.py")]
SETTINGS = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "SITE_URL", "DJANGO_SETTINGS_MODULE")
CELERY = [sys.executable, "-m", "celery", "-A", "config"]
PATIENCE = 60
DATABASE_FILE = "headtable.sqlite3"


def eventually(look):
    """Call `look` until it returns something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return seen


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def plain_environment(folder, **more):
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # Each process would compile everything anew.
    return {**inherited, "HEADTABLE_DATA": str(folder), **more}


def headtable(*arguments, env):
    """Run a command. A first migration takes long on a busy machine."""
    return subprocess.run(
        [*HEADTABLE, *arguments], env=env, capture_output=True, text=True, timeout=5 * PATIENCE
    )


@cache
def _migrations_mark():
    """Return a mark that changes whenever migrating an empty database could give another."""
    files = [CHECKOUT / "constraints.txt", *sorted(CHECKOUT.glob("[!.]*/**/migrations/*.py"))]
    return hashlib.sha256(b"".join(each.read_bytes() for each in files)).hexdigest()[:16]


def migrated_file():
    """Return an empty SQLite database to copy, since migrating one is most of a site's start.

    It is kept from run to run.
    """
    kept = CHECKOUT / ".pytest_cache" / f"empty-{_migrations_mark()}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            assert headtable("migrate", env=plain_environment(folder)).returncode == 0
            with closing(sqlite3.connect(Path(folder, DATABASE_FILE))) as database:
                database.execute("VACUUM INTO ?", [f"{folder}/empty"])
            Path(folder, "empty").replace(kept)
    return kept


def migrated_environment(folder):
    """Give a new data folder an empty database, and return the environment that uses it."""
    folder.mkdir(mode=0o700)
    shutil.copy(migrated_file(), folder / DATABASE_FILE)
    return plain_environment(folder)


@cache
def migrated_template(postgres):
    """Return the name of an empty PostgreSQL database to copy."""
    name = f"headtable_empty_{uuid4().hex}"
    administer(postgres, f"CREATE DATABASE {name}")
    atexit.register(administer, postgres, f"DROP DATABASE {name} WITH (FORCE)")
    with tempfile.TemporaryDirectory() as folder:
        env = plain_environment(folder, DATABASE_URL=database_url(postgres, name))
        assert headtable("migrate", env=env).returncode == 0
    return name


def database_url(postgres, name):
    return urlsplit(postgres)._replace(path=f"/{name}").geturl()


def administer(postgres, statement):
    with psycopg.connect(database_url(postgres, "postgres"), autocommit=True) as connection:
        connection.execute(statement)


class RunningSite:
    def __init__(
        self, folder, *, embedded=False, command=HEADTABLE, env=None, celery=True, postgres=None
    ):
        folder.mkdir()
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = plain_environment(folder / "data")
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        self.processes, self.database = [], None
        self.postgres = postgres or os.environ.get("DATABASE_URL")
        if self.postgres and not embedded:
            self._use_servers()
        self.env.update(env or {})
        self._celery = celery and "REDIS_URL" in self.env

    def _use_servers(self):
        self.database = f"headtable_site_{uuid4().hex}"
        self._administer(f"CREATE DATABASE {self.database}")
        self.env["DATABASE_URL"] = self._database_url(self.database)
        if os.environ.get("REDIS_URL"):
            self.env["REDIS_URL"] = os.environ["REDIS_URL"]

    def _database_url(self, name):
        return database_url(self.postgres, name)

    def _administer(self, statement):
        administer(self.postgres, statement)

    def _migrate(self):
        """Give a new site its tables, from a copy unless it is set up in its own way."""
        data, is_usual = Path(self.env["HEADTABLE_DATA"]), self.command == HEADTABLE
        if not self.database:
            if is_usual and not data.exists() and "DATABASE_URL" not in self.env:
                migrated_environment(data)
        elif is_usual and self._is_blank() and self.postgres == os.environ.get("DATABASE_URL"):
            template = migrated_template(self.postgres)
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")
            self._administer(f"CREATE DATABASE {self.database} TEMPLATE {template}")
        else:
            assert headtable("migrate", env=self.env).returncode == 0

    def _is_blank(self):
        with psycopg.connect(self._database_url(self.database)) as connection:
            return connection.execute("SELECT to_regclass('django_migrations')").fetchone() == (
                None,
            )

    def start(self, *arguments):
        if not self.processes:
            self._migrate()
        if self._celery and not self.processes:
            self.start_worker()
            self.spawn("beat", [*CELERY, "beat"])
        self.server = self.spawn(
            "serve", [*self.command, "serve", f"--port={self.port}", *arguments]
        )
        eventually(self.is_healthy)
        return self

    def start_worker(self):
        self.worker = self.spawn(
            "worker", [*CELERY, "worker", "--concurrency=1", "--without-mingle"]
        )

    def spawn(self, name, command):
        with (self.folder / f"{name}.log").open("ab") as log:
            process = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def is_healthy(self):
        assert self.server.poll() is None, self.output
        return self.answers()

    def answers(self):
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def close(self):
        self.http.close()
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
        if self.database:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")
        if self._celery:
            with redis.Redis.from_url(self.env["REDIS_URL"]) as client:
                for key in client.scan_iter(f"headtable:{self.database}:*"):
                    client.delete(key)

    @property
    def output(self):
        return (self.folder / "serve.log").read_text()

    def printed_link(self, kind):
        return re.search(rf"http://\S+/{kind}/\S+", self.output)[0]

    def mails(self):
        paths = sorted((self.folder / "data" / "mail").glob("*.eml"))
        return [
            email.message_from_bytes(p.read_bytes(), policy=email.policy.default) for p in paths
        ]

    def mail_to(self, address, about):
        """Wait for a mail to this address about this subject, and return the newest one's text."""

        def found():
            return [m for m in self.mails() if m["To"] == address and about in m["Subject"]]

        return eventually(found)[-1].get_body("plain").get_content()

    def staff(self, address="owner@example.com"):
        """Return a function that calls the API with a new token, and expects success."""
        token = headtable("token", address, env=self.env).stdout.strip()
        return lambda *request: self.api(*request, headers={"Authorization": f"Bearer {token}"})

    def api(self, method, path, body=None, headers=None):
        response = self.http.request(method, f"/api/v1/{path}", json=body, headers=headers)
        assert response.is_success, response.text
        return response.json() if response.content else None

    @contextmanager
    def stream(self, url):
        """Open a stream, and yield its (event, data) pairs from after its hello."""
        with self.http.stream("GET", url) as response:
            assert response.headers["content-type"] == "text/event-stream"
            events = _events(response.iter_lines())
            assert next(events)[0] == "hello"
            yield events


def _events(lines):
    deadline = time.monotonic() + PATIENCE
    for line in lines:
        assert time.monotonic() < deadline, "The event never came."
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))
