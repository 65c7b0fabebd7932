"""Serve the API's schema, which is slow to work out and never changes while the site runs."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

_written: dict[str, bytes | str] = {}  # By media type.


class Schema(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        """Return the schema, as YAML or as JSON."""
        renderer = request.accepted_renderer
        if renderer.media_type not in _written:
            _written[renderer.media_type] = renderer.render(_schema(), renderer_context={})
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        return HttpResponse(_written[renderer.media_type], renderer.media_type + charset)


@cache
def _schema() -> dict[str, Any]:
    return dict(Schema.generator_class().get_schema(public=True))  # type: ignore[no-untyped-call]
