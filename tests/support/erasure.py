"""Searching everything that Croupier stores, as somebody who doubts an erasure would."""

import io
import os
import re
import zipfile
import zlib
from contextlib import suppress

import msgspec
import redis
from django.conf import settings

from aggregator.backoffice.models import Submission
from tests.support.commands import postgresql_program
from wallet.models import Erasure

ERASE = "/api/v1/players/erase"


def places_with(words, archive=None):
    """The tables, Redis keys and archive tables that have any of the words."""
    stored = [*_tables(), *_redis_keys(), *(_archive_files(archive) if archive else ())]
    stored.append(("decrypted submissions", repr([*map(_answer, Submission.objects.all())]).encode()))
    stored.append(("decrypted erasures", repr([*Erasure.objects.values_list("identifiers")]).encode()))
    return {place for place, content in stored if any(word.encode() in content for word in words)}


def _answer(submission):
    return msgspec.convert(submission.answer.get("content", ""), bytes), submission.answer


def _tables():
    dump = postgresql_program("pg_dump", "--data-only", os.environ["DATABASE_URL"])
    for table, rows in re.findall(rb"^COPY public\.(\w+) .*?\n(.*?)^\\\.$", dump, re.MULTILINE | re.DOTALL):
        yield table.decode(), rows
        for digits in re.findall(rb"\\\\x([0-9a-f]+)", rows):
            yield table.decode(), _unpacked(bytes.fromhex(digits.decode()))


def _unpacked(content):
    if not zipfile.is_zipfile(file := io.BytesIO(content)):
        return content.replace(b"\0", b"")
    with zipfile.ZipFile(file) as book:
        return b"".join(map(book.read, book.namelist()))


def _redis_keys():
    with redis.Redis.from_url(settings.REDIS_URL) as client:
        for key in client.scan_iter():
            read = {
                b"string": client.get,
                b"hash": client.hgetall,
                b"stream": client.xrange,
                b"set": client.smembers,
                b"list": lambda key: client.lrange(key, 0, -1),
                b"zset": lambda key: client.zrange(key, 0, -1),
                b"none": bytes,
            }[client.type(key)]
            yield key.decode(), b"\n".join(_pieces(read(key)))


def _pieces(value):
    if isinstance(value, bytes):
        yield value
        with suppress(zlib.error):
            yield zlib.decompress(value)
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            yield from _pieces(msgspec.msgpack.decode(value))
    elif isinstance(value, dict | list | tuple | set):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _pieces(each)


def _archive_files(archive):
    import duckdb

    with duckdb.connect() as db:
        for path in archive.stored():
            rows = db.execute("SELECT own::TEXT FROM read_parquet(?) AS own", [str(path)]).fetchall()
            yield f"archive {path.parts[-3]}", repr(rows).encode()
