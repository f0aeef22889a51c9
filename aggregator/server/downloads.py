"""Sends a temporary file, so that a slow reader holds neither memory nor a database connection."""

import asyncio
from collections.abc import AsyncIterator
from io import SEEK_END
from typing import IO

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

BLOCK_BYTES = 256 * 1024
CONTENT_TYPES = {
    "json": "application/json",
    "pdf": "application/pdf",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(file: IO[bytes], name: str, *, as_attachment: bool = True) -> StreamingHttpResponse:
    """The end of `name` gives its type. The file is closed when it has been sent."""
    headers = {"Content-Length": str(file.seek(0, SEEK_END))}
    if as_attachment:
        headers["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=name))
    return StreamingHttpResponse(_blocks(file), content_type=CONTENT_TYPES[name.rpartition(".")[2]], headers=headers)


async def _blocks(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read an ordinary iterator whole before it sent any of it."""
    with file:
        file.seek(0)
        while block := await asyncio.to_thread(file.read, BLOCK_BYTES):
            yield block
