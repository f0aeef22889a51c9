import json
import sys

import pytest
from django.core.management import CommandError, call_command

from aggregator.billing import issuing
from tests.support.billing import close, draft, issue, sign, spin

LUCKY = ("--operator=lucky", "--month=2027-03")


@pytest.fixture
def invoice(world, capsysbinary):
    """Runs the command, in a month in which lucky owes 10% of 60."""
    sign()
    spin(world, "100", "40")

    def run(*options):
        capsysbinary.readouterr()
        call_command("invoice", *options)
        return capsysbinary.readouterr().out

    return run


def test_a_program_gets_the_draft_as_json(invoice):
    shown = json.loads(invoice(*LUCKY))
    assert (shown["state"], shown["number"], shown["total"]) == ("draft", None, "6.00")
    assert shown == draft()


def test_a_terminal_gets_a_table_and_never_a_binary_file(invoice, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    rows = [" ".join(row.split()) for row in invoice(*LUCKY).decode().splitlines()]
    assert {"spinworks Games: 10% 60.00 6.00", "Total, EUR 6.00"} <= set(rows)
    assert "2027-03 is not closed, so its figures may still change." in rows
    with pytest.raises(CommandError, match="--format pdf needs --output FILE"):
        invoice(*LUCKY, "--format=pdf")


def test_an_issued_pdf_is_the_stored_one_whatever_has_changed_since(world, invoice, tmp_path):
    close(world)
    stored = bytes(issue().pdf)
    sign(legal_name="Renamed Ltd")
    invoice(*LUCKY, f"--output={tmp_path / 'March.PDF'}")
    assert (tmp_path / "March.PDF").read_bytes() == stored == invoice("--number=1", "--format=pdf")


def test_a_number_finds_a_cancelled_invoice_and_its_credit_note(world, invoice):
    close(world)
    issuing.credit(issue().number, "Wrong share")
    shown = [json.loads(invoice(*options)) for options in (["--number=1"], ["--number=2"], LUCKY)]
    assert [(each["state"], each["total"]) for each in shown] == [
        ("credited", "6.00"),
        ("issued", "-6.00"),
        ("draft", "6.00"),
    ]


def test_a_refusal_names_its_cause_and_writes_no_file(world, invoice, tmp_path):
    spin(world, "5", currency="JPY")
    for options, cause in {
        LUCKY: "there is no exchange rate for JPY on 2027-03-01",
        ("--provider=spinworks", "--month=2027-03"): "provider spinworks has no contract for 2027-03",
        ("--operator=nobody", "--month=2027-03"): "there is no operator nobody",
        ("--operator=lucky", "--month=March"): "must be a month such as 2027-03",
        ("--operator=lucky",): "give --month",
        ("--number=1", "--month=2027-03"): "not with --number",
        (f"--number={10**30}",): "no invoice or credit note has the number",
    }.items():
        with pytest.raises(CommandError, match=cause):
            invoice(*options, f"--output={tmp_path / 'invoice.pdf'}")
    with pytest.raises(CommandError, match="--output must end in"):
        invoice(*LUCKY, f"--output={tmp_path / 'invoice.doc'}")
    assert not list(tmp_path.iterdir())
