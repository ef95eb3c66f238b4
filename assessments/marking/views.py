from assessments.gradebook.views import marks, remark, script  # noqa: F401
