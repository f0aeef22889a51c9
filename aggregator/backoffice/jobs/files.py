"""A job's files, which are never in memory whole."""

from collections.abc import Iterator
from functools import partial
from typing import IO

from django.db import transaction

from aggregator.backoffice.models import Chunk, Job

CHUNK_BYTES = 1024 * 1024
UPLOAD = "upload"


def store(job: Job, name: str, file: IO[bytes]) -> None:
    for content in iter(partial(file.read, CHUNK_BYTES), b""):
        Chunk.objects.create(job=job, name=name, content=content)


@transaction.atomic
def fetch(job: Job, name: str, file: IO[bytes]) -> None:
    file.writelines(_chunks(job, name))


@transaction.atomic
def copy_upload(source: Job, job: Job) -> None:
    for content in _chunks(source, UPLOAD):
        Chunk.objects.create(job=job, name=UPLOAD, content=content)


def _chunks(job: Job, name: str) -> Iterator[bytes | memoryview]:
    """Call it in a transaction, or they are all fetched at once."""
    return job.chunks.filter(name=name).order_by("id").values_list("content", flat=True).iterator(8)
