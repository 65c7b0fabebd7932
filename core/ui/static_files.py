"""Serves static files under names that hold a hash of their content, with nothing to collect.

Each process makes the hashed copies in memory as it starts. A browser may keep them for good.
"""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestFilesMixin, staticfiles_storage
from django.core.files.storage import InMemoryStorage
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from whitenoise.media_types import MediaTypes

HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
MEDIA_TYPES = MediaTypes()  # Python's own table follows the Windows registry, which is often wrong.
KEEP_FOR_GOOD = "public, max-age=31536000, immutable"
# Every process holds the hashed files, so these are left out: files that no page loads, and the
# megabytes of scripts for the API's reference page.
NOT_HASHED = ["*.d.ts", "django_htmx/ext/*", "django_htmx/*-4.*", "drf_spectacular_sidecar/*"]


class HashedStorage(ManifestFilesMixin, InMemoryStorage):  # type: ignore[misc]
    """Django's manifest storage, which collects the files into memory by itself."""

    support_js_module_import_aggregation = True

    def __init__(self) -> None:
        super().__init__(base_url=settings.STATIC_URL)
        sources = {
            name: (storage, name)
            for finder in finders.get_finders()
            for name, storage in finder.list(NOT_HASHED)
        }
        for name, (storage, _name) in sources.items():
            with storage.open(name) as file:
                self.save(name, file)
        for _name, _hashed_name, outcome in self.post_process(sources):
            if isinstance(outcome, Exception):
                raise outcome
        # Threads would share the position of an open file in memory, so each is read only here.
        self.contents = {name: self.open(name).read() for name in self.hashed_files.values()}
        self.mark = sha256(" ".join(sorted(self.contents)).encode()).hexdigest()[:8]

    def stored_name(self, name: str) -> str:
        return self.hashed_files.get(name, name)


def build_mark() -> str:
    """Return a mark that changes whenever a script or a style does."""
    return cast(HashedStorage, staticfiles_storage).mark


def serve_hashed_files(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Make the middleware that answers for hashed names. WhiteNoise serves the plain ones."""
    contents = cast(HashedStorage, staticfiles_storage).contents

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.META.get("HTTP_LIVE_REFRESH") == "1":
            # Release 0.1.0's pages send this, do not look at `build_mark`, and reload on an error.
            return HttpResponse(status=409)
        name = request.path.removeprefix(settings.STATIC_URL)
        if name == request.path or not HASH.search(name):
            return respond(request)
        if name not in contents:  # A page from before an upgrade gets the file as it is now.
            return HttpResponseRedirect(settings.STATIC_URL + HASH.sub("", name))
        kind = MEDIA_TYPES.get_type(name)
        kind += "; charset=utf-8" if kind.startswith("text/") else ""
        return HttpResponse(contents[name], kind, headers={"Cache-Control": KEEP_FOR_GOOD})

    return middleware
