"""Who may read results, and what their pages may load."""

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.db.models import QuerySet

from accounts.models import Membership, Role
from accounts.permissions import course_view
from analytics.models import Upload

analyst_view = course_view(Role.AUTHOR, Role.RESEARCHER)
# Plotly styles its charts inline, and saves one by way of a blob. Scripts stay as restricted as everywhere else.
with_charts = csp_update({"style-src": [SELF, UNSAFE_INLINE], "img-src": ["blob:"]})


def uploads_of(member: Membership) -> QuerySet[Upload]:
    """Those that someone may manage, whose pages name their persons.

    A researcher has only their own, and only until an author lets one shape the course's difficulties.
    """
    uploads = member.course.response_uploads.all()
    return uploads if member.is_author else uploads.filter(uploaded_by=member, joins_calibration=False)
