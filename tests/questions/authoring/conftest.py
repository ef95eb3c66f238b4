import pytest

from tests.questions.authoring.countries import Countries


@pytest.fixture
def countries(author, django_capture_on_commit_callbacks):
    return Countries(author, django_capture_on_commit_callbacks)
