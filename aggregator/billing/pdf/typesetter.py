"""A program that answers each line of JSON with a PDF. It imports nothing of Croupier's, so that it starts quickly."""

import json
import signal
import sys
from functools import cache
from pathlib import Path

import manimgx_fonts
import manimgx_fonts_cjk
import typst

DEADLINE_S = 60  # for one PDF

_HERE = Path(__file__).parent


@cache
def _fonts(extra_folder: str) -> typst.Fonts:
    """Never the system's, so that an invoice looks the same from every machine."""
    folders = [str(_HERE / "fonts"), *manimgx_fonts.__path__, *manimgx_fonts_cjk.__path__, extra_folder]
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=list(filter(None, folders)))


def main() -> None:
    template = (_HERE / "invoice.typ").read_bytes()
    for line in sys.stdin.buffer:
        signal.alarm(DEADLINE_S)
        job = json.loads(line)
        inputs, fonts = {"content": json.dumps(job["content"])}, _fonts(job["fonts"])
        try:
            # PDF/A is the standard for archives. It also makes a missing glyph an error, and not an empty box.
            kind, answer = b"pdf", typst.compile(template, font_paths=fonts, sys_inputs=inputs, pdf_standards=["a-2b"])
        except typst.TypstError as error:
            kind, answer = b"error", error.diagnostic.encode()
        sys.stdout.buffer.write(b"%s %d\n%s" % (kind, len(answer), answer))
        sys.stdout.buffer.flush()
        signal.alarm(0)


if __name__ == "__main__":
    main()
