import shutil
import sys
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path

import psutil
import pypdfium2
import pytest
import rest_framework
from django.test import override_settings
from msgspec.structs import replace

from aggregator.billing import drafts, issuing, pdf
from aggregator.billing.pdf import process
from aggregator.billing.terms import Business
from tests.support.billing import COMPANY, MARCH, add_rates, close, issue, party, sign, spin
from tests.support.waiting import eventually
from tests.support.world import provision
from wallet.errors import Refusal

CHEROKEE = "\N{CHEROKEE LETTER TSA}"


def pages(file):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(bytes(file))]


def missing(file, *texts):
    whole = " ".join(pages(file))
    return [text for text in texts if text not in whole]


@pytest.fixture
def document(world):
    sign()
    spin(world, "100", "40")
    return drafts.draft(party("lucky"), MARCH)


def test_an_invoice_says_all_that_its_payer_needs(world):
    world.configure("lucky", time_zone="Europe/Athens")
    sign(legal_name="Lucky Ltd", tax_id="EL123", tax_percent="18", tax_note="VAT at the standard rate")
    provision({"company": COMPANY | {"tax_id": "MT456", "payment_details": "IBAN MT84MALT011000012345MTLCAST001S"}})
    add_rates(date(2027, 2, 26), JPY="2.5")
    spin(world, "100", "50", currency="JPY")
    close(world)
    assert not missing(
        issue().pdf,
        "Invoice 1 Supplier Example Aggregation Ltd 1 Example Street Valletta Tax ID: MT456",
        "Customer Lucky Ltd 2 Example Road Tax ID: EL123",
        "Period 2027-03-01 00:00 to 2027-04-01 00:00, Europe/Athens time Issued on 2027-04-01 Due on 2027-05-01",
        "spinworks Games: 10% 20.00 2.00 Subtotal 2.00 Tax at 18% 0.36 Total, EUR 2.36 VAT at the standard rate",
        "To pay 2.36 EUR, by 2027-05-01 From Lucky Ltd To Example Aggregation Ltd",
        "Details IBAN MT84MALT011000012345MTLCAST001S",
        "JPY 26 Feb 2.5",
        "Page 1 of 1",
    )


def test_only_a_draft_is_marked_as_one_and_it_has_its_notes(world, document):
    assert not missing(pdf.render(document), "DRAFT", "Do not pay it.", "2027-03 is not closed")
    close(world)
    assert "draft" not in pages(issue().pdf)[0].lower()


@pytest.mark.parametrize(
    ("code", "kind", "heading", "payment"),
    [
        ("lucky", "jackpot", "Draft invoice", "From Example Aggregation Ltd To Other Ltd Details Bank 7"),
        ("spinworks", "normal", "Supplier Other Ltd", "From Example Aggregation Ltd To Other Ltd Details Bank 7"),
        ("spinworks", "jackpot", "Draft self-billed invoice", "From Other Ltd To Example Aggregation Ltd How"),
    ],
)
def test_who_pays_whom_follows_the_role_and_the_sign(world, code, kind, heading, payment):
    sign(code, legal_name="Other Ltd", payment_details="Bank 7")
    spin(world, "100", "40", kind=kind)
    total = "6.00" if kind == "normal" else "-30.00"
    file = pdf.render(drafts.draft(party(code), MARCH))
    assert not missing(file, heading, f"Total, EUR {total}", f"To pay {total.lstrip('-')} EUR", payment)


def test_a_credit_note_names_what_it_cancels_and_why(world, document):
    close(world)
    assert not missing(
        issuing.credit(issue().number, "The share was wrong").pdf,
        "Credit note 2 This cancels invoice 1 in full",
        "Reason The share was wrong",
        "Total, EUR -6.00",
        "To refund 6.00 EUR, if invoice 1 was paid From Example Aggregation Ltd",
    )


def test_names_in_any_script_and_any_markup_stay_text(document):
    names = ["Τυχερό Καζίνο", "Удача", "幸运娱乐有限公司", "株式会社ラッキー", "행운 주식회사", "شركة الحظ المحدودة"]
    names += ["מזל טוב", "บริษัท", "भाग्य", '#panic("x") *a* _b_ $c$ <d> @e \\ // -- ]']
    issued = replace(document, number=1, party=Business("Lucky", "\n".join(names)))
    assert not missing(pdf.render(issued), *names)


def test_many_lines_go_on_under_a_heading_on_each_page_and_a_long_word_stays_on_the_paper(document):
    lines = [replace(document.lines[0], provider=f"studio-{n}", carried=Decimal(-n)) for n in range(90)]
    file = pdf.render(replace(document, lines=tuple(lines), party=Business("W" * 200)))
    for number, page in enumerate(pages(file), start=1):
        assert "Provider Description Base Carried loss Amount" in page
        assert f"Page {number} of 3" in page
    assert not missing(file, *(f"studio-{n} Games: 10% 60.00 -{n} 6.00" for n in range(1, 90)))
    first = pypdfium2.PdfDocument(file)[0]
    text = first.get_textpage()
    assert max(text.get_charbox(n)[2] for n in range(text.count_chars())) < first.get_width()


def test_a_character_that_no_font_has_is_named_before_anything_is_issued(world, document):
    sign(legal_name=f"Lucky {CHEROKEE}\ue000")
    close(world)
    with pytest.raises(Refusal, match=r"lucky .* no font has U\+13E3 CHEROKEE LETTER TSA, U\+E000; .*CROUPIER_FONTS"):
        issuing.issuable(party("lucky"), MARCH)


def test_a_folder_of_fonts_adds_characters(document, tmp_path):
    # Any font will do that has a character which Noto lacks. This one's icons are in the private use area.
    shutil.copy(next(Path(rest_framework.__path__[0]).rglob("fontawesome-webfont.ttf")), tmp_path)
    named = replace(document, party=Business("Lucky \uf004"))
    with pytest.raises(Refusal, match=r"U\+F004"):
        pdf.render(named)
    with override_settings(CROUPIER_FONTS=str(tmp_path)):
        assert not missing(pdf.render(named), "Lucky \uf004")


def typesetters():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):  # It may end between the listing and the look.
            found += [child] * ("typesetter.py" in "".join(child.cmdline()))
    return found


@pytest.mark.slow
def test_typst_runs_in_a_child_that_is_replaced_if_it_dies_and_ends_when_idle(document, monkeypatch):
    first = pdf.render(document)
    assert "typst" not in sys.modules
    [child] = typesetters()
    child.kill()
    with pytest.raises(Refusal, match="has stopped; try again"):
        pdf.render(document)
    monkeypatch.setattr(process, "IDLE_S", 0)
    assert pdf.render(document) == first
    eventually(lambda: not typesetters())
