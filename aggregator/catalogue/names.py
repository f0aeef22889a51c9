"""Finding a game by a part of its name."""

import re


def any_case(text: str) -> str:
    """A pattern for PostgreSQL's `~`. Its own case-insensitive matching knows only ASCII in some locales."""
    return "".join(map(_either_case, text))


def _either_case(letter: str) -> str:
    forms = {form for form in (letter, letter.lower(), letter.upper(), letter.upper().lower()) if len(form) == 1}
    return f"[{''.join(sorted(forms))}]" if len(forms) > 1 else re.escape(letter)
