from csp.constants import HEADER
from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase


class ContentPolicy(CSPMiddleware):
    """JSON may load nothing at all, which takes no working out."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") != "application/json":
            return super().process_response(request, response)
        response[HEADER] = "default-src 'none'; frame-ancestors 'none'"
        return response
