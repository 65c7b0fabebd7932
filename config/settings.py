"""Define the site's settings.

With nothing set, the site is embedded: SQLite, and jobs and live updates in one process.
"""

import os
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from environ import Env

from config import environment

DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key()
SECRET_KEY_FALLBACKS = environment.former_keys()
DEBUG = False

DATABASE_URL = environment.url("DATABASE_URL", "postgres", "postgresql")
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
EMAIL_URL = environment.url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
SITE_URL = environment.site_url()
RATE_LIMITS = environment.switch("HEADTABLE_RATE_LIMITS", default=True)
ANYONE_MAY_OPEN_VENUES = environment.switch("HEADTABLE_OPEN_SIGNUP", default=False)
PLAY_NOW = environment.switch("HEADTABLE_PLAY_NOW", default=True)
STRIPE_URL = environment.url("HEADTABLE_STRIPE_URL", "http", "https") or "https://api.stripe.com"
# `headtable serve` sets this to its own address, for links in mail when there is no SITE_URL.
SERVED_AT = os.environ.get("HEADTABLE_SERVED_AT", "http://127.0.0.1:8000")
# It sets this to its port if it serves only this computer, and its owner may let phones in.
PORT_FOR_PHONES = int(os.environ.get("HEADTABLE_PORT_FOR_PHONES", "0"))

INSTALLED_APPS = [
    "config",
    "operations",
    "operations.sample",
    "league.reports",
    "league.history",
    "league.regulars",
    "league.imports",
    "league.seasons",
    "league.people",
    "league.leagues",
    "games.quick",
    "games.lobby",
    "games.paper",
    "games.draws",
    "games.houses",
    "games.prizes",
    "games.nights",
    "bookings.clubs",
    "bookings.causes",
    "bookings.door",
    "bookings.price_lists",
    "bookings.rosters",
    "bookings.payments",
    "bookings.reservations",
    "bookings.products",
    "bookings.events",
    "core.players",
    "core.webhooks",
    "core.venues",
    "core.audit",
    "core.accounts",
    "core.mail",
    "core.outbox",
    "core.offline",
    "core.live",
    "core.double_taps",
    "core.limits",
    "core.ui",
    "allauth",
    "allauth.account",
    "django_cotton",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "lucide",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "operations.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.compression.CompressText",
    "core.ui.static_files.serve_hashed_files",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.double_taps.middleware.DoubleTapMiddleware",
    "config.middleware.content_policy.ContentPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.quick.middleware.QuickGameMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.outages.Outages",
]
ROOT_URLCONF = "config.urls"

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = {
    "ENGINE": "config.sqlite",
    "NAME": DATA_DIR / "headtable.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
if DATABASE_URL:
    _database = Env.db_url_config(DATABASE_URL)
    # A statement that is prepared is not planned again, which is most of a small query's cost.
    _after = 5 if environment.switch("HEADTABLE_PREPARED_STATEMENTS", default=True) else None
    _options = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": _after}
    _database["OPTIONS"] = _options | _database.get("OPTIONS", {})
# Each thread keeps its connection, so a process's thread count bounds its connections.
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

# Jobs and live updates

# Sites that share a Redis server keep apart by the name of their database.
REDIS_PREFIX = f"headtable:{_database['NAME']}:"
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"global_keyprefix": REDIS_PREFIX, "socket_timeout": 5, "socket_connect_timeout": 2}
    if REDIS_URL
    else {"polling_interval": 0.1}
)
# Without this, Celery checks no certificate. An `ssl_` option in the address still comes first.
CELERY_BROKER_USE_SSL = REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": "required"}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # The sweep is the retry.
CELERY_BEAT_SCHEDULER = "core.outbox.heartbeats:HeartbeatScheduler"
CELERY_BEAT_SCHEDULE = {
    # Each second, because a round's timer is a job.
    "sweep the outbox": {"task": "outbox.run_due", "schedule": 1, "options": {"expires": 5}},
    "ask Stripe": {"task": "payments.sweep", "schedule": 60, "options": {"expires": 60}},
    "delete what has expired": {"task": "site.tidy", "schedule": 3600},
    # It looks often, because a laptop may be on for only an hour or two.
    "back up daily": {"task": "site.back_up", "schedule": 600, "options": {"expires": 600}},
}

# Addresses and security

_site = urlsplit(SITE_URL)
_https = _site.scheme == "https"
# A laptop answers to whatever its wifi calls it. Links in mail never come from the Host header.
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
# The site itself speaks only HTTP, so with an https address there is a proxy in front of it.
PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = environment.count(
    "HEADTABLE_PROXIES", default=int(_https), most=5
)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT, SECURE_SSL_HOST = _https, _site.netloc or None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _https
# Asking browsers to preload a name binds its whole domain for years, which is not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SESSION_COOKIE_AGE = 90 * 24 * 3600
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # The form for a full room's paper cards.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Signing in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_request_login_code"
LOGIN_REDIRECT_URL = "signed_in"
ACCOUNT_ADAPTER = "core.accounts.signin.Adapter"
ACCOUNT_FORMS = {
    "request_login_code": "core.accounts.signin.AskForCodeForm",
    "confirm_login_code": "core.accounts.signin.EnterCodeForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # Entering a code is what proves an address.
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_FORMAT = {"numeric": True, "length": 6, "dashed": False}
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 10 * 60
ACCOUNT_SESSION_REMEMBER = True
# With this on, someone who mistyped her address is sent back to the code page until it expires.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# A whole bar shares one IP address, so the tight limit is on each email address.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {"request_login_code": "500/m/ip,3/m/key,10/h/key"}

# Mail

EMAIL_BACKEND = "core.mail.delivery.Backend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.address("EMAIL_FROM") or f"nights@{_site.hostname or 'localhost'}"
if EMAIL_URL:
    globals().update(Env.email_url_config(EMAIL_URL))

# Pages

# One for the whole site, since a night's live messages are written once for every phone.
LANGUAGE_CODE = environment.language()
LOCALE_PATHS = [DATA_DIR / "locale"]
TIME_ZONE = "UTC"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "core.mail.templatetags.mail",
                "core.ui.templatetags.ui",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
_in_memory = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES = {
    "default": _in_memory,
    # A big screen's tiles, by their tables' versions.
    "fragments": {**_in_memory, "LOCATION": "fragments", "OPTIONS": {"MAX_ENTRIES": 5000}},
}
FORM_RENDERER = "core.ui.forms.Renderer"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "core.ui.static_files.HashedStorage"},
}
KEPT_STATIC_FOLDERS = ["ui", "offline", "live", "reservations", "clubs", "nights"]  # For no signal.
WHITENOISE_USE_FINDERS = True  # Served from the installed package, with nothing to collect.

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["core.accounts.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["core.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "core.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "core.api.schema.SchemaWithProblems",
    "EXCEPTION_HANDLER": "core.api.problems.exception_handler",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Head Table API",
    "DESCRIPTION": "Make a token under Manage, then API tokens. Errors are RFC 9457 problems.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"class": "operations.logs.JSONLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},  # Below that, it logs each 4xx with its path.
        "headtable.requests": {"level": "INFO" if DATABASE_URL else "WARNING"},
    },
}
