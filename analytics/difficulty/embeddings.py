"""Embeddings that the course keeps, so that each text is read by each encoder only once."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.models import Embedding
from analytics.prediction.encoders.sentences import PRECISION, Encoder
from jobs.batching import batches, taking_turns
from jobs.running import Run

READ_AT_ONCE = 500
# Few enough to write in under 50 ms.
WRITTEN_AT_ONCE = 100


@dataclass(frozen=True)
class Remembering:
    run: Run
    encoder: Encoder

    def __call__(self, texts: list[str]) -> np.ndarray:
        """They are stored as they are made, so a job that is cut short loses little."""
        vectors = []
        for batch in self.run.batches("Reading the questions’ meaning", texts, READ_AT_ONCE):
            vectors += self._vectors(batch)
        return np.frombuffer(b"".join(vectors), PRECISION).reshape(len(texts), -1)

    def _vectors(self, texts: Sequence[str]) -> list[bytes]:
        course = self.run.job.course
        digests = [hashlib.sha256(f"{self.encoder.digest}{text}".encode()).hexdigest()[:32] for text in texts]
        known = dict(course.embeddings.filter(digest__in=digests).values_list("digest", "vector"))
        if new := {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}:
            known |= zip(new, map(np.ndarray.tobytes, self.encoder(list(new.values()))), strict=True)
            rows = [Embedding(course=course, digest=digest, vector=known[digest]) for digest in new]
            for batch in batches(rows, WRITTEN_AT_ONCE):
                with taking_turns(), self.run.owning():
                    Embedding.objects.bulk_create(batch, ignore_conflicts=True)
        return [bytes(known[digest]) for digest in digests]
