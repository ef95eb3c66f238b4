"""Statistics on arrays of scored responses. Nothing here knows about storage or pages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from psychometrics.irt.fitting import Fit, Origin, Prior, Responses, fit

__all__ = ["Fit", "Origin", "Prior", "Responses", "fit"]


def __getattr__(name: str) -> Any:
    """Load the estimator on first use: the web server needs only the settings, and SciPy is slow to import."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("psychometrics.irt.fitting"), name)
