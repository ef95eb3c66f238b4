"""Who may read results, and what their pages may load."""

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update

from accounts.models import Role
from accounts.permissions import course_view

analyst_view = course_view(Role.AUTHOR, Role.RESEARCHER)
# Plotly styles its charts inline, and saves one by way of a blob. Scripts stay as restricted as everywhere else.
with_charts = csp_update({"style-src": [SELF, UNSAFE_INLINE], "img-src": ["blob:"]})
