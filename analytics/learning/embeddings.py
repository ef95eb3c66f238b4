"""Embeddings that the course keeps, so that each text is read by each encoder only once."""

import hashlib
from dataclasses import dataclass

import numpy as np

from analytics.models import Embedding
from analytics.prediction.encoders import PRECISION, Encoder
from jobs.running import Run
from questions.bank import taking_turns

READ_AT_ONCE = 500
# Few enough to write in under 50 ms, because on SQLite a learner's save waits for each batch.
WRITTEN_AT_ONCE = 100


@dataclass(frozen=True)
class Remembering:
    run: Run
    encoder: Encoder

    def __call__(self, texts: list[str]) -> np.ndarray:
        """They are stored as they are made, so a job that is cut short loses little."""
        vectors = []
        for start in range(0, len(texts), READ_AT_ONCE):
            self.run.progress("Reading the questions’ meaning", start / len(texts))
            vectors += self._vectors(texts[start : start + READ_AT_ONCE])
        return np.frombuffer(b"".join(vectors), PRECISION).reshape(len(texts), -1)

    def _vectors(self, texts: list[str]) -> list[bytes]:
        course = self.run.job.course
        digests = [hashlib.sha256(f"{self.encoder.digest}{text}".encode()).hexdigest()[:32] for text in texts]
        known = dict(course.embeddings.filter(digest__in=digests).values_list("digest", "vector"))
        if new := {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}:
            known |= zip(new, map(np.ndarray.tobytes, self.encoder(list(new.values()))), strict=True)
            rows = [Embedding(course=course, digest=digest, vector=known[digest]) for digest in new]
            for start in range(0, len(rows), WRITTEN_AT_ONCE):
                with taking_turns(), self.run.owning():
                    Embedding.objects.bulk_create(rows[start : start + WRITTEN_AT_ONCE], ignore_conflicts=True)
        return [bytes(known[digest]) for digest in digests]
