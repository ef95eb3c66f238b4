"""The pictures in a course's questions, each stored once."""

from django.core.files.base import ContentFile

from accounts.models import Course
from questions.formats.text import images
from questions.models import Image


def add(course: Course, data: bytes) -> Image:
    """Check, re-encode and store an uploaded picture. Its `markdown` shows it in a question."""
    return store(course, images.clean(data))


def store(course: Course, picture: images.Picture) -> Image:
    if known := course.images.filter(name=picture.name).first():
        return known
    image = Image(course=course, name=picture.name)
    image.file.save(picture.name, ContentFile(picture.data), save=False)
    stored, is_new = course.images.get_or_create(name=picture.name, defaults={"file": image.file.name})
    if not is_new:
        image.file.delete(save=False)
    return stored
