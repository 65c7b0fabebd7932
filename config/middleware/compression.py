from typing import Any

from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/", "application/json", "image/svg")


class CompressText(GZipMiddleware):
    """Compress pages, JSON, styles and scripts.

    Django pads each answer at random, against BREACH.
    """

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_text = response.status_code == 200 and response.get("Content-Type", "").startswith(TEXT)
        return super().process_response(request, response) if is_text else response
