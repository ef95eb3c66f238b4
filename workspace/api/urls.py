from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from workspace.api import (
    analyses,
    attempts,
    courses,
    jobs,
    members,
    ontologies,
    questions,
    ratings,
    studies,
    tests,
    uploads,
)
from workspace.api.scope import ID

app_name = "api"

IN_A_COURSE = {
    "members": members.Members,
    "concepts": courses.Concepts,
    "jobs": jobs.Jobs,
    "ontologies": ontologies.Ontologies,
    "questions": questions.Questions,
    "rounds": ratings.Rounds,
    "ratings": ratings.Ratings,
    "tests": tests.Tests,
    "my-tests": attempts.MyTests,
    "attempts": attempts.Attempts,
    "uploads": uploads.Uploads,
    "analysis": analyses.Analyses,
    "studies": studies.Studies,
}

router = SimpleRouter()
router.register("courses", courses.Courses, "courses")
for name, viewset in IN_A_COURSE.items():
    router.register(f"courses/(?P<course_id>{ID})/{name}", viewset, name)

# Swagger UI styles itself inline. Its scripts come from an installed package, like every other.
docs = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(SpectacularSwaggerSplitView.as_view(url_name="api:schema"))

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", docs, name="docs"),
    *router.urls,
]
