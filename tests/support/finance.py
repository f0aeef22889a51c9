"""`report` and `reconcile`, run in this process so that the injected clock reaches them."""

import csv
import io
import json
from contextlib import redirect_stdout

from django.core.management import call_command

HEADER = ["transaction_id", "type", "amount", "currency", "player"]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


class Finance:
    def __init__(self, folder):
        self.folder = folder

    def export(self, name, *options, first="2027-03-01", last=None):
        call_command("report", f"--from={first}", f"--to={last or first}", f"--output={self.folder / name}", *options)
        return self.folder / name

    def report(self, *options, **days):
        return json.loads(self.export("report.json", *options, **days).read_text())

    def run_reconcile(self, statement, *options):
        """`statement` is a file, its bytes or text, or its rows. Returns the exit status and what was printed."""
        if isinstance(statement, list):
            statement = as_csv(statement)
        if isinstance(statement, str | bytes):
            content, statement = statement, self.folder / "statement.csv"
            statement.write_bytes(content if isinstance(content, bytes) else content.encode())
        party = (
            [] if any(option.startswith(("--operator", "--provider")) for option in options) else ["--operator=lucky"]
        )
        with redirect_stdout(io.StringIO()) as printed:
            try:
                call_command("reconcile", statement, *party, *options)
            except SystemExit as exit:
                return exit.code, printed.getvalue()
        return 0, printed.getvalue()

    def reconcile(self, statement, *options):
        status, printed = self.run_reconcile(statement, "--format=json", *options)
        outcome = json.loads(printed)
        assert status == bool(outcome["differences"])
        return outcome

    def differences(self, statement, *options):
        return [(d["kind"], d["transaction_id"]) for d in self.reconcile(statement, *options)["differences"]]
