"""Open the owner's link in her browser, the first time that she starts the site."""

import os
import sys
import webbrowser
from threading import Timer

LINK = "HEADTABLE_OPEN"  # The command passes the link to the serving process in this variable.
SECONDS_TO_LISTEN = 0.5


def has_a_screen() -> bool:
    """Return whether a browser would have a window. With none, it would take over the terminal."""
    is_chosen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return is_chosen or sys.platform in ("darwin", "win32")


def open_when_serving(link: str) -> None:
    os.environ[LINK] = link


def open_now() -> None:
    """Open any link that is waiting. Call this in the serving process, as it starts to answer."""
    if link := os.environ.pop(LINK, ""):
        timer = Timer(SECONDS_TO_LISTEN, webbrowser.open, [link])
        timer.daemon = True
        timer.start()
