"""Read an ontology, reason over it and index the result. Nothing here needs Django."""

from .index import Index
from .loading import Options, load
from .terms import Literal, Term

__all__ = ["Index", "Literal", "Options", "Term", "load"]
