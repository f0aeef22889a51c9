"""The manual's links, settings and commands, held against the source."""

import re

from django.core.management import get_commands

from aggregator.cli import public_commands
from tests.docs import generated
from tests.releases.public import settings_read
from tests.support.commands import ROOT, croupier


def test_every_link_in_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
                assert anchor in anchors, (page.name, path, anchor)


def test_the_manual_says_what_the_api_reference_says():
    texts = [page.read_text() for page in generated.PAGES]

    assert sorted(generated.BLOCK.findall("".join(texts))) == sorted(generated.parts())
    for text in texts:
        assert text == generated.refreshed(text), "run .venv/bin/python -m tests.docs.generated"


def test_the_docs_list_every_setting_and_no_other():
    assert (
        set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs" / "deployment.md").read_text(), re.M)) == settings_read()
    )


def test_the_docs_name_every_command_that_help_lists(tmp_path):
    listed = re.findall(r"^  ([a-z-]+) +[A-Z]", croupier("--help", cwd=tmp_path).stdout, re.M)
    documented = re.findall(r"^\| (`.*?) \|", (ROOT / "docs" / "running.md").read_text(), re.M)

    assert set(listed) == set(re.findall(r"(?:^|, )`([a-z-]+)", ", ".join(documented)))


def test_help_lists_every_command_of_croupiers_own():
    own = {name.replace("_", "-") for name, app in get_commands().items() if app == "aggregator"}

    run_by_croupier = {"run-job", "finish-erasure", "export-player"}
    assert own ^ set(public_commands()) == run_by_croupier | {"migrate", "createsuperuser"}
