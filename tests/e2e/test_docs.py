import re
import subprocess
import sys

from tests.support.commands import ROOT, Server, environment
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
