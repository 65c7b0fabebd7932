"""Drives real WebKit and Firefox, which Playwright can do only in builds of its own."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import pytest

PATIENCE_SECONDS = 30
# Marionette switches off updates, telemetry and the like. With no DNS, the rest reaches nothing.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "marionette.port": 0,
}
# Each command's name in Marionette, and its path in WebDriver.
PATHS = {
    "Navigate": "url",
    "NewWindow": "window/new",
    "SwitchToWindow": "window",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
}
Send = Callable[[str, dict[str, Any]], Any]


def wait_for(attempt: Callable[[], Any], describe: Callable[[], object]) -> Any:
    """Return the first true result of `attempt`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.TransportError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise AssertionError(describe())


class Window:
    """One page, in a window of its own, since a hidden tab gives up its stream."""

    def __init__(self, send: Send, url: str) -> None:
        self.send = send
        self.handle = send("NewWindow", {"type": "window"})["handle"]
        send("SwitchToWindow", {"handle": self.handle})
        send("Navigate", {"url": url})

    def run(self, script: str, *arguments: object) -> Any:
        self.send("SwitchToWindow", {"handle": self.handle})
        return self.send("ExecuteScript", {"script": script, "args": arguments})

    def text(self, selector: str) -> str:
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
        return " ".join(" ".join(self.run(script, selector)).split())

    def shows(self, text: str, selector: str = "main") -> None:
        wait_for(
            lambda: text.lower() in self.text(selector).lower(),
            lambda: f"{text!r} is not in {self.text(selector)!r}",
        )

    def click(self, selector: str) -> None:
        """Click with the mouse, once the element is enabled and nothing covers it."""
        script = """
            const element = document.querySelector(arguments[0]);
            if (!element || element.disabled) return null;
            element.scrollIntoView({ block: "nearest" });
            const box = element.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
        """
        spot = wait_for(lambda: self.run(script, selector), lambda: f"Cannot click {selector}")
        steps = [
            {"type": "pointerMove", **spot},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", {"actions": [{**mouse, "actions": steps}]})


def _require(*programs: str) -> None:
    if missing := [each for each in programs if not shutil.which(each)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {', '.join(missing)}")


@contextmanager
def _running(command: list[str], home: Path, **variables: str) -> Iterator[None]:
    """Run a program with no proxy and an empty home, and end it and its children afterward."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), **variables}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def webkit(home: Path) -> Iterator[Send]:
    """Start WebKitGTK's MiniBrowser, which makes no requests of its own."""
    _require("WebKitWebDriver", "xvfb-run", "xauth")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)

    def post(path: str, body: dict[str, Any]) -> Any:
        answer = http.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    with _running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"), http:
        wait_for(lambda: http.get("/status").is_success, lambda: "WebKit did not start")
        session = post("/session", {"capabilities": {}})["sessionId"]
        yield lambda name, body: post(f"/session/{session}/{PATHS[name]}", body)


@contextmanager
def firefox(home: Path) -> Iterator[Send]:
    """Start Firefox, and speak its own Marionette protocol, which needs no driver."""
    _require("firefox-esr")
    lines = [f'user_pref("{key}", {json.dumps(value)});' for key, value in FIREFOX_SETTINGS.items()]
    (home / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", str(home)]
    with _running(command, home, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"):
        port = wait_for((home / "MarionetteActivePort").read_text, lambda: "Firefox did not start")
        connection = socket.create_connection(("127.0.0.1", int(port)), timeout=60)
        with connection, connection.makefile("rb") as incoming:

            def receive() -> Any:
                length = b""
                while (byte := incoming.read(1)).isdigit():
                    length += byte
                return json.loads(incoming.read(int(length)))

            def send(name: str, body: dict[str, Any]) -> Any:
                message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value", result) if result else None

            receive()
            send("NewSession", {})
            yield send
