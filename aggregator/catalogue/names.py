"""Finding a game by a part of its name."""

import re

from django.db.models import F, Q
from django.db.models.functions import Collate, Lower
from django.db.models.lookups import Contains

from wallet.models import Game

FEW_GAMES = 1000


def containing(column: str, text: str) -> Q:
    """In any letter case. PostgreSQL's own matching of that knows only ASCII in some locales, and is slow in others."""
    longest_ascii_run = max(re.split(r"[^\x00-\x7f]", text), key=len)
    quick = Q(Contains(Lower(Collate(F(column), "C")), longest_ascii_run.lower()))
    return quick if text.isascii() else quick & Q(**{f"{column}__regex": "".join(map(_either_case, text))})


def of_games(text: str) -> Q:
    """Where few games match, a scan of the index of names finds them far sooner than a walk through all in order."""
    matches = containing("name", text)
    ids = list(Game.objects.filter(matches).values_list("id", flat=True)[: FEW_GAMES + 1])
    return Q(id__in=ids) if len(ids) <= FEW_GAMES else matches


def _either_case(letter: str) -> str:
    forms = {form for form in (letter, letter.lower(), letter.upper(), letter.upper().lower()) if len(form) == 1}
    return f"[{''.join(sorted(forms))}]" if len(forms) > 1 else re.escape(letter)
