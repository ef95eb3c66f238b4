from django.urls import re_path

from questions.formats.images import NAME
from questions.views.images import image

urlpatterns = [re_path(f"^(?P<name>{NAME})$", image, name="image")]
