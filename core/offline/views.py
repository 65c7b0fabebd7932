"""Serve the manifest, the service worker, and the page that a phone shows with no signal."""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

PAPER = "#fbf5ec"
A_PLAIN_PATH = re.compile(r"(/[a-z0-9]{1,30}){1,3}/")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Answer with the web app manifest, whose icon opens the page that `start` names.

    An iPhone gives each icon its own storage, so an icon made on a ticket must open that ticket.
    """
    start = request.GET.get("start", "")
    start = start if A_PLAIN_PATH.fullmatch(start) else "/"
    icons = [
        {"src": static(f"offline/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    body = {
        "id": start,
        "name": "Head Table",
        "description": _("Find a bunco night and save your seat."),
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(body, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_worker(), "text/javascript; charset=utf-8")


@require_safe
def no_signal(request: HttpRequest) -> HttpResponse:
    """Show the page for no signal. It names nobody, since the phone keeps a copy."""
    return HttpResponse(render_to_string("offline/no_signal.html"))


@cache
def _worker() -> str:
    """Build the service worker. It changes with each file that it keeps, so phones upgrade."""
    files = [
        static(f"{name}/{path.relative_to(folder).as_posix()}")
        for name in settings.KEPT_STATIC_FOLDERS
        for folder in [Path(str(finders.find(name)))]
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".css", ".js", ".svg")
    ]
    everything = "".join([*files, render_to_string("offline/no_signal.html")]).encode()
    release = {
        "version": sha256(everything).hexdigest()[:16],
        "files": files,
        "noSignal": reverse("no_signal"),
    }
    source = Path(__file__).with_name("worker.js").read_text()
    return f"const RELEASE = {json.dumps(release)};\n{source}"
