"""The dashboards' figures."""
