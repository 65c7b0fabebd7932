from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.cache import cache_control

from core.pictures.storing import path_of

YEAR = 365 * 24 * 3600


@cache_control(public=True, max_age=YEAR, immutable=True)
def picture(request: HttpRequest, name: str) -> FileResponse:
    try:
        return FileResponse(path_of(name).open("rb"))
    except FileNotFoundError as error:
        raise Http404 from error
