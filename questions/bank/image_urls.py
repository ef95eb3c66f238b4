from django.urls import re_path

from questions.bank.views import image
from questions.formats.text.images import NAME

urlpatterns = [re_path(f"^(?P<name>{NAME})$", image, name="image")]
