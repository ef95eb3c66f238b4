import os
import sys

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# A thread in a transaction waits this long for its turn after every statement, while all other writers wait for it.
sys.setswitchinterval(0.0005)

application = get_wsgi_application()
