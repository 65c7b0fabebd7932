"""Serve a Django view with one locked insert, and no middleware."""

import json
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.urls import path

from games.nights.models import Entry, Table


@transaction.atomic
def insert(request: HttpRequest, key: str) -> JsonResponse:
    tap, table = json.loads(request.body), Table.objects.select_for_update().get(key=key)
    Entry.objects.create(round_id=tap["round_id"], table=table, uid=tap["id"], data=tap)
    return JsonResponse({})


urlpatterns = [path("bare/<key>/", insert)]


class Handler(WSGIHandler):
    def get_response(self, request: Any) -> Any:
        request.urlconf = __name__
        return self._get_response(request)  # type: ignore[attr-defined]

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
