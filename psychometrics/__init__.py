"""Statistics on arrays of scored responses. Nothing here knows about storage or pages."""

from psychometrics.irt.fitting import Fit, fit
from psychometrics.irt.priors import Origin, Prior
from psychometrics.responses import Responses

__all__ = ["Fit", "Origin", "Prior", "Responses", "fit"]
