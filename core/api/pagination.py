"""Split API lists into pages, each shaped as `{"results": [...], "next": URL or null}`."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from core.ui.links import absolute

Row = TypeVar("Row")
Describing = Callable[[list[Row]], Iterable[object]]


class Pages(PageNumberPagination):
    page_size = 200

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_page = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": next_page}
        return {"type": "object", "required": list(properties), "properties": properties}


def paginated_response(
    request: Request,
    rows: Iterable[Row],
    describe: type[Serializer[Any]] | Describing[Row],
) -> Response:
    """Respond with one page of a list or a queryset.

    `describe` gets the whole page, so that it can fetch for all of its rows at once.
    """
    pages = Pages()
    page: list[Row] = pages.paginate_queryset(cast(Any, rows), request) or []
    if isinstance(describe, type) and issubclass(describe, Serializer):
        results: list[object] = list(describe(page, many=True, context={"request": request}).data)
    else:
        results = list(cast(Describing[Row], describe)(page))
    next_page = None
    if pages.page and pages.page.has_next():
        query = urlencode({**request.GET.dict(), "page": pages.page.next_page_number()})
        next_page = absolute(request, f"{request.path}?{query}")
    return Response({"results": results, "next": next_page})
