"""Settings. What an installation may change comes from the environment: see docs/running.md."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from config import data_folder, encoders
from config.assets import ASSETS_DIR, PLOTLY_DIR

env = environ.Env()

DATA_DIR = data_folder.location()

DEBUG = env.bool("ONTOQUIZ_DEBUG", default=False)
DEMO = env.bool("ONTOQUIZ_DEMO", default=False)
SECRET_KEY = env.str("ONTOQUIZ_SECRET_KEY", default="") or data_folder.secret_key()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("ONTOQUIZ_ALLOWED_HOSTS", default=[])]
# The address in links meant for other people, where it is not the one that their maker uses.
PUBLIC_URL = env.str("ONTOQUIZ_PUBLIC_URL", default="").rstrip("/")
ALLOWED_HOSTS += filter(None, [urlsplit(PUBLIC_URL).hostname])
# Set by `serve`: this computer's addresses that others can reach, and whether it was started with --share.
OWN_ADDRESSES = env.list("ONTOQUIZ_OWN_ADDRESSES", default=[])
SHARED = env.bool("ONTOQUIZ_SHARED", default=False)

# An https address means that a proxy ends TLS, and that it alone can reach this server.
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload lists take months to leave, and joining them is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ENCODERS = encoders.names()
# A language model behind OpenAI's chat protocol. Without one, authors paste: see docs/assistant.md.
ASSISTANT_URL = env.str("ONTOQUIZ_ASSISTANT_URL", default="").strip()
ASSISTANT_MODEL = env.str("ONTOQUIZ_ASSISTANT_MODEL", default="").strip()
ASSISTANT_KEY = env.str("ONTOQUIZ_ASSISTANT_KEY", default="").strip()

INSTALLED_APPS = [
    "workspace",
    "analytics",
    "assessments",
    "questions",
    "questions.assistant",
    "ontologies",
    "jobs",
    "accounts",
    "axes",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"

# Storage

DATABASES: dict[str, dict[str, Any]]
if "DATABASE_URL" in env:
    DATABASES = {"default": env.db() | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / data_folder.DATABASE_FILE,
            "CONN_MAX_AGE": None,
            # A deferred transaction fails, rather than waits, when it meets another writer.
            # FULL keeps an acknowledged answer through a power cut, and macOS needs fullfsync for that.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": env.json("ONTOQUIZ_STORAGE", default={"BACKEND": "config.storage.WholeFiles"}),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_UPLOAD_PERMISSIONS = 0o600
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

# Background work

# `config.broker` says where the broker is.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

# Signing in

SESSION_ENGINE = "config.sessions"
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
PASSWORD_HASHERS = ["accounts.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "workspace:courses"
# A class shares one address, so one learner's mistakes must not lock out the rest.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_CLIENT_IP_CALLABLE = "accounts.passwords.client_address"
AXES_USERNAME_CALLABLE = "accounts.passwords.attempted_username"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["workspace.api.plumbing.PersonalToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["workspace.api.plumbing.StorableJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "workspace.api.plumbing.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "workspace.api.plumbing.report_error",
    # `?format=` names a file's format in downloads.
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Ontoquiz",
    "VERSION": "1",
    "DESCRIPTION": "Make a token under *API tokens* in your menu, and send it as `Authorization: Bearer TOKEN`.",
    "SCHEMA_PATH_PREFIX": r"/api(/courses/\{course_id\}(?=/.))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    # Without enums as components of their own, two fields called `status` cannot collide.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "questions.templatetags.richtext",
            ],
        },
    }
]
FORM_RENDERER = "config.pages.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("plotly", PLOTLY_DIR)]
WHITENOISE_USE_FINDERS = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"private": {"()": "config.logs.WithoutAddresses"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["private"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Its warnings repeat the address, which may be somebody's one-time link.
    "loggers": {"django": {"level": "ERROR"}, "axes": {"level": "ERROR"}, "jobs": {"level": "INFO"}},
}
