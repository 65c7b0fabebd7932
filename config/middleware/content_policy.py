from csp.constants import HEADER
from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase


class ContentPolicy(CSPMiddleware):
    """Add the Content Security Policy to each response.

    JSON gets a fixed policy, which lets it load nothing at all.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") != "application/json":
            return super().process_response(request, response)
        response[HEADER] = "default-src 'none'; frame-ancestors 'none'"
        return response
