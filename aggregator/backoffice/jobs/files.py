"""A job's files, which are never in memory whole."""

from functools import partial
from typing import IO

from aggregator.backoffice.models import Chunk, Job

CHUNK_BYTES = 1024 * 1024
UPLOAD = "upload"


def store(job: Job, name: str, file: IO[bytes]) -> None:
    for content in iter(partial(file.read, CHUNK_BYTES), b""):
        Chunk.objects.create(job=job, name=name, content=content)


def fetch(job: Job, name: str, file: IO[bytes]) -> None:
    for content in job.chunks.filter(name=name).order_by("id").values_list("content", flat=True).iterator(8):
        file.write(content)
