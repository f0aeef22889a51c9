import os
import signal
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from django.core.management import CommandError, call_command

from aggregator.local.ports import free_port
from aggregator.sandbox.accounts import Accounts
from tests.certify.broken_wallets import BROKEN, NOT_IN, IsSlow, NeedsABetForEachWin, NoTombstone
from tests.support.dialects import has_key_pair
from tests.support.hub88 import key_of
from tests.support.partners import meanwhile
from tests.support.wallet import ScriptedWallet, answer, lose_answer
from wallet.dialects import DIALECTS


class Certifier:
    def __init__(self, dialect, folder):
        self.dialect, self.junit, self.wallet = dialect, folder / "junit.xml", None
        self.has_secret = not has_key_pair(DIALECTS[dialect])
        self.key = folder / "key.pem"
        self.key.write_text(key_of("croupier").private)

    def serve(self, mistake=Accounts):
        part = "accounts" if issubclass(mistake, Accounts) else "sandbox"
        self.wallet = ScriptedWallet("secret", dialect=self.dialect, **{part: mistake})
        return self.wallet

    def run(self, *options):
        """Returns the explanation of each scenario, which is None for one that passed."""
        signer = ["--operator=lucky", "--secret=secret"] if self.has_secret else [f"--private-key={self.key}"]
        usual = [f"--url={self.wallet.url}/wallet", "--player=ann", "--currency=EUR", "--token=live", *signer]
        try:
            call_command("certify_wallet", *usual, f"--dialect={self.dialect}", f"--junit={self.junit}", *options)
            status = 0
        except SystemExit as exit:
            status = exit.code
        results = self.results()
        assert status == any(results.values())
        return results

    def results(self):
        return {case.get("name"): case.findtext("*") for case in ElementTree.parse(self.junit).iter("testcase")}


@pytest.fixture(params=DIALECTS)
def certifier(request, tmp_path):
    certifier = Certifier(request.param, tmp_path)
    yield certifier
    certifier.wallet.stop()


@pytest.mark.parametrize(
    ("currency", "balance"), [("EUR", "1234.560000000000000000"), ("JPY", "0"), ("BTC", "0.00001")]
)
def test_the_sandbox_wallet_passes_and_is_left_as_it_was_found(certifier, capsys, currency, balance):
    wallet = certifier.serve()
    wallet.accounts.opening_balance = Decimal(balance)

    results = certifier.run(f"--currency={currency}")

    assert len(results) > 45
    assert set(results.values()) == {None}
    assert wallet.balance(currency=currency) == Decimal(balance)
    assert f" 2/{len(results)} ok   basics: bet\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("certifier", "mistake"),
    [(name, mistake) for mistake in BROKEN for name in DIALECTS if mistake not in NOT_IN.get(name, ())],
    indirect=["certifier"],
)
def test_a_broken_wallet_fails_the_scenario_meant_for_it(certifier, mistake):
    wallet, scenario = certifier.serve(mistake), BROKEN[mistake]
    # Two would fail the controls too: a stake is put back by a win with no bet.
    controls = [] if mistake in (IsSlow, NeedsABetForEachWin) else ["--only=bet", "--only=win"]
    deadline = ["--deadline-ms=200"] if mistake is IsSlow else []

    results = certifier.run(f"--only={scenario}", *controls, *deadline)

    assert {name for name, explanation in results.items() if explanation} == {scenario}
    assert [line.split()[0] for line in results[scenario].splitlines()[-3:]] == ["sent:", "got:", "expected:"]
    assert 0 <= wallet.balance() - 100 < Decimal("0.00001")  # The dialect cannot show a float's last crumb.


def test_a_failure_says_the_rule_what_was_sent_what_came_back_and_what_was_expected(certifier, capsys):
    wallet = certifier.serve(NoTombstone)

    rule, sent, got, expected = certifier.run("--only=tombstones")["late-bet"].splitlines()

    assert rule.startswith("A bet that arrives after its rollback is refused.")
    assert any(sent.endswith(call.raw.decode()) for call in wallet.got("bet"))
    assert got.startswith("got:      200 {")
    assert expected.endswith("api_code 409" if certifier.dialect == "softswiss-v2" else "DUPLICATE_TRANSACTION")
    assert sent in capsys.readouterr().out


def test_calls_whose_answers_were_lost_are_settled_before_it_leaves(certifier):
    wallet = certifier.serve()
    wallet.script("bet", lose_answer)
    wallet.script("win", lose_answer)

    results = certifier.run("--only=bet", "--only=win")

    assert [name for name, explanation in results.items() if explanation] == ["bet", "win"]
    assert wallet.balance() == 100


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_takes_back_a_win_that_was_still_on_its_way(certifier, stop):
    wallet = certifier.serve()
    hold = wallet.hold("win")
    meanwhile(lambda: (hold.wait(), os.kill(os.getpid(), stop)))

    with pytest.raises(CommandError, match="interrupted"):
        certifier.run("--only=largest-win")
    hold.release()

    assert wallet.balance() == 100
    assert certifier.results() == {"balance-restored": None, "finished": "interrupted; nothing is certified"}


def test_a_balance_that_it_cannot_put_back_is_reported(certifier):
    wallet = certifier.serve()
    wallet.script("win", answer(500, b"\x1b[2J\0 <oops>"))

    explanation = certifier.run("--only=bet")["balance-restored"]

    assert "to bring the balance from 99" in explanation
    assert "\ufffd[2J\ufffd <oops>" in explanation


def test_it_gives_up_on_a_wallet_that_keeps_missing_the_deadline(certifier):
    certifier.serve(IsSlow)

    results = certifier.run("--deadline-ms=200")

    assert results["late-bet"].startswith("Not run")
    assert results["balance-restored"] is None


def test_a_problem_of_set_up_gets_one_clear_message_and_moves_nothing(certifier, tmp_path):
    wallet, has_secret = certifier.serve(), certifier.has_secret
    (tmp_path / "other.pem").write_text(key_of("spinworks").private)
    (tmp_path / "cut.pem").write_text(key_of("spinworks").private[:400])
    causes = {
        f"--url=http://127.0.0.1:{free_port()}": "cannot be reached",
        "--secret=guess" if has_secret else f"--private-key={tmp_path}/other.pem": "does not accept the signature",
        f"--url={wallet.url}/elsewhere": "gave no balance; check --url and --dialect",
        f"--private-key={tmp_path}/cut.pem": "is not a well-formed PEM key",
        f"--private-key={tmp_path}/none.pem": "cannot be read",
        f"--private-key={key_of('spinworks').private}": "and not the key itself",
        f"--dialect={'hub88' if has_secret else 'native'}": "is required by the",
        "--only=nothing": "there is no scenario or group nothing",
        f"--junit={tmp_path}": "cannot be written",
    }
    for option, cause in causes.items():
        with pytest.raises(CommandError, match=cause) as caught:
            certifier.run(option)

        assert "\n" not in str(caught.value)
    assert set(wallet.operations) == {"balance"}
    assert "gave no balance" in certifier.results()["finished"]
