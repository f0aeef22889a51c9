import re
import subprocess
import sys

from tests.releases.public import settings_read
from tests.support.commands import ROOT, Server, croupier, environment
from tests.support.listener import Sse

EXAMPLES = ROOT / "docs" / "examples"


def run_example(name, up):
    options = {"env": environment(CROUPIER_URL=up.url), "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([sys.executable, EXAMPLES / name], text=True, **options)


def test_the_examples_print_what_the_docs_say(tmp_path):
    with Server("sandbox-wallet", "--secret=lucky-example-secret", cwd=tmp_path, probe="/statement") as wallet:
        parties = (EXAMPLES / "parties.toml").read_text().replace("http://127.0.0.1:9100", wallet.url)
        (tmp_path / "parties.toml").write_text(parties)
        with Server("up", "--provision=parties.toml", cwd=tmp_path) as up:
            follower = run_example("follow_stream.py", up)
            assert follower.stdout.readline() == "following\n"
            played, launched, dealt = (
                run_example(name, up).communicate()[0] for name in ("play_round.py", "launch_game.py", "play_table.py")
            )
            with Sse(up.url, {"api_key": "lucky-example-stream-key"}).socket:
                followed = follower.communicate(timeout=20)[0]

    assert f"```text\n{played}```" in (ROOT / "docs/partners/providers.md").read_text()
    assert f"```text\n{dealt}```" in (ROOT / "docs/partners/feed.md").read_text()
    assert followed.endswith("bac-1 settled B\ndisplaced by newer session\n")
    assert re.fullmatch(
        r"Send the player to https://.*\n.* win 10.00 EUR confirmed\n.* bet 2.50 EUR confirmed\n", launched
    )


def test_every_link_in_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
                assert anchor in anchors, (page.name, path, anchor)


def test_the_docs_list_every_setting_and_no_other():
    assert (
        set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs" / "deployment.md").read_text(), re.M)) == settings_read()
    )


def test_the_docs_name_every_command_that_help_lists(tmp_path):
    listed = re.findall(r"^  ([a-z-]+) +[A-Z]", croupier("--help", cwd=tmp_path).stdout, re.M)
    documented = re.findall(r"^\| (`.*?) \|", (ROOT / "docs" / "running.md").read_text(), re.M)

    assert set(listed) == set(re.findall(r"(?:^|, )`([a-z-]+)", ", ".join(documented)))
