import os

from celery import Celery
from kombu.transport.sqlalchemy import Transport

from config import broker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# The default of a second shows on every page that waits for a job. It cannot be a transport option,
# because this transport hands its options to SQLAlchemy.
Transport.polling_interval = 0.2

app = Celery("ontoquiz", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(CELERY_BROKER_URL=broker.url(), CELERY_BROKER_TRANSPORT_OPTIONS=broker.transport_options())
