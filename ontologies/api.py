"""What other apps may ask of this one."""

from ontologies.indexes import browser_of, index_of
from ontologies.uploading import discard_abandoned_uploads, upload

__all__ = ["browser_of", "discard_abandoned_uploads", "index_of", "upload"]
