"""Serve stored pictures."""

from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.cache import cache_control

from core.pictures.storage import picture_path

YEAR = 365 * 24 * 3600


@cache_control(public=True, max_age=YEAR, immutable=True)
def picture(request: HttpRequest, name: str) -> FileResponse:
    try:
        return FileResponse(picture_path(name).open("rb"))
    except FileNotFoundError as error:
        raise Http404 from error
