"""Finds a player's name, tokens and addresses in what people have typed, and in files."""

import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import IO
from zipfile import BadZipFile, ZipFile, is_zipfile

from wallet.erasure import Identifiers

REMOVED = "[erased]"
SHORTEST_TOKEN = 8  # An operator's own may be anything, and a shorter one cannot be told from a word.
BLOCK_BYTES = 1 << 20
OVERLAP_BYTES = 16_384  # more than the longest token, however it is escaped
MOST_UNPACKED_BYTES = 1 << 32

_RUNS = re.compile(r"[a-z0-9]+").findall
_NEVER_ESCAPED = re.compile(r"[a-z0-9_.:@ +=-]+").fullmatch  # by CSV, JSON, XML or an encoding
_LIKE_A_COUNT = re.compile(r"\d{1,4}|.{1,2}").fullmatch


def _whole(word: str) -> str:
    """Not as a part of an id, an amount, a time or a longer name."""
    before = r"(?<![\w@-])(?<!\w\.)" + (r"(?<!\d[,:])" if word[0].isdigit() else "")
    after = r"(?![\w@-])(?!\.\w)" + (r"(?![,:]\d)" if word[-1].isdigit() else "")
    return before + re.escape(word) + after


class Mentions:
    def __init__(self, identifiers: Identifiers, longer_names: Collection[str] = ()) -> None:
        """`longer_names` are other players', which have this one in them."""
        self._name, self._longer_names = identifiers.name, set(longer_names)
        tokens = (token for token in identifiers.tokens if len(token) >= SHORTEST_TOKEN)
        # A player may have thousands of tokens, so each is looked for only where its longest run of letters is.
        self._by_run: dict[str, list[str]] = defaultdict(list)
        for word in (*tokens, *identifiers.addresses):
            self._by_run[max(_RUNS(word.lower()), key=len, default="")].append(word)

    def removed_from(self, text: str) -> str:
        """A name such as "1" counts only after the word "player"."""
        for word in sorted(self._candidates(text.lower()), key=len, reverse=True):
            text = re.sub(_bounded(word), REMOVED, text, flags=re.IGNORECASE)
        name = (r"(?<=player )" if _LIKE_A_COUNT(self._name) else "") + _whole(self._name)
        others = sorted((other for other in self._longer_names if other in text), key=len, reverse=True)
        pattern = "|".join([*map(re.escape, others), f"(?P<own>{name})"])
        return re.sub(pattern, lambda found: REMOVED if found["own"] else found[0], text, flags=re.IGNORECASE)

    def may_be_in(self, file: IO[bytes]) -> bool:
        """For text in any encoding, or a workbook. A file that cannot be searched may have anything in it."""
        if not is_zipfile(file):
            file.seek(0)
            return self._may_be_in(file)
        try:
            with ZipFile(file) as book:
                if sum(member.file_size for member in book.infolist()) > MOST_UNPACKED_BYTES:
                    return True
                return any(self._may_be_in(book.open(member)) for member in book.infolist())
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
            return True

    def _may_be_in(self, file: IO[bytes]) -> bool:
        name = self._name.lower()
        return any(
            _may_hold(text, word.lower()) for text in _as_ascii(file) for word in (name, *self._candidates(text))
        )

    def _candidates(self, lower_text: str) -> Iterable[str]:
        runs = {"", *_RUNS(lower_text)} if self._by_run else set()
        return [word for run in runs & self._by_run.keys() for word in self._by_run[run]]


def _bounded(word: str) -> str:
    return rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])"


def _may_hold(text: str, word: str) -> bool:
    if _NEVER_ESCAPED(word):  # Its neighbours may be other cells, so a comma parts it from any digit.
        return word in text and bool(re.search(rf"(?<![a-z0-9_-])(?<!\d\.){re.escape(word)}(?![a-z0-9_-]|\.\d)", text))
    return all(run in text for run in _RUNS(word))


def _as_ascii(file: IO[bytes]) -> Iterator[str]:
    """Without its zero bytes, UTF-16 spells ASCII as the other encodings do."""
    text = b""
    for block in iter(partial(file.read, BLOCK_BYTES), b""):
        text = text[-OVERLAP_BYTES:] + block.replace(b"\0", b"").lower()
        yield text.decode("latin-1")
