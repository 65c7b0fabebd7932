from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerSplitView

from config import phones_page, views
from config.api_schema import Schema
from operations import status
from operations.backup import page as backups

APPS = [
    "games.nights",  # Routes are tried in order, and taps are the commonest request.
    *(f"bookings.{app}" for app in ("reservations", "events", "payments", "rosters", "clubs")),
    *(f"bookings.{app}" for app in ("price_lists", "door", "causes")),
    *(f"games.{app}" for app in ("prizes", "paper", "houses", "draws", "lobby", "quick")),
    *(f"league.{app}" for app in ("leagues", "people", "seasons", "imports", "history", "reports")),
    "core.venues",
    "core.webhooks",
]
# Swagger UI styles itself inline.
browse_schema = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema")
)

api: list[URLPattern | URLResolver] = [
    path("", RedirectView.as_view(pattern_name="api:docs")),
    path("schema/", conditional_page(Schema.as_view()), name="schema"),
    path("docs/", browse_schema, name="docs"),
    *(path("", include(f"{app}.api")) for app in APPS),
    # Without this, a POST that lacks its last slash would be redirected, and arrive as a GET.
    re_path(r"^.*[^/]$", csrf_exempt(views.no_slash)),
]

urlpatterns = [
    path("healthz", views.healthz),
    path("manage/status/", status.status, name="status"),
    path("manage/phones/", phones_page.phones, name="admit_phones"),
    path("manage/backups/", backups.backups, name="backups"),
    path("manage/backups/<slug:name>.zip", backups.download, name="download_backup"),
    path("signed-in/", views.signed_in, name="signed_in"),
    path("api/v1/", include((api, "api"))),
    *(
        path("", include(f"{app}.urls"))
        for app in [
            *APPS,
            "league.regulars",
            "core.accounts",
            "core.offline",
            "core.pictures",
            "operations.sample",
        ]
    ),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
