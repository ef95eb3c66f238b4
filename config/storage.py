from django.core.files import File
from django.core.files.storage import FileSystemStorage


class WholeFiles(FileSystemStorage):
    """Django's own leaves the part that it could write, which no row points to, and which keeps a full disk full."""

    def _save(self, name: str, content: File) -> str:
        try:
            return super()._save(name, content)  # type: ignore[misc]
        except OSError:
            if self.exists(name) and self.size(name) < content.size:
                self.delete(name)
            raise
