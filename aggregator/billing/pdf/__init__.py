"""An invoice as a PDF. `content.py` says what is on it, `invoice.typ` lays that out, and `typesetter.py` runs Typst."""

import re
import string
import unicodedata
from collections import defaultdict

import msgspec
from django.conf import settings

from aggregator.billing.document import InvoiceDocument
from aggregator.billing.pdf.content import content
from aggregator.billing.pdf.process import TypesetterProcess
from wallet.errors import Code, Refusal

MOST_CHARACTERS_NAMED = 5

# Typst quotes the text as Rust does, so what is not printable is escaped.
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")

_typesetter = TypesetterProcess()
_drawn: dict[str, set[str]] = defaultdict(lambda: set(string.printable))  # by folder of fonts


def render(document: InvoiceDocument) -> bytes:
    """Raises Refusal, such as for a character that no font has."""
    is_pdf, answer = _typesetter.ask({"content": content(document), "fonts": settings.CROUPIER_FONTS})
    if is_pdf:
        return answer
    what, diagnostic = f"the PDF for {document.party_code}", answer.decode()
    if texts := _NO_GLYPH.findall(diagnostic):
        lacking = list(dict.fromkeys(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), "".join(texts))))
        named = ", ".join(
            f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in lacking[:MOST_CHARACTERS_NAMED]
        )
        more = " and others" * (len(lacking) > MOST_CHARACTERS_NAMED)
        remedy = "change the text, or add a font to the folder that CROUPIER_FONTS names"
        raise Refusal(Code.INVALID_REQUEST, f"{what} cannot be made, since no font has {named}{more}; {remedy}")
    raise Refusal(Code.INVALID_REQUEST, f"{what} cannot be made: {diagnostic.splitlines()[0]}")


def require_fonts(document: InvoiceDocument) -> None:
    """Raises the Refusal that `render` would. It takes time only for characters that this process has not drawn."""
    drawn = _drawn[settings.CROUPIER_FONTS]
    if new := set(msgspec.json.encode(content(document)).decode()) - drawn:
        render(document)
        drawn |= new
