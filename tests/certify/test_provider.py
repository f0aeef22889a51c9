import json
import re
from random import Random
from xml.etree import ElementTree

import aiohttp
import pytest
from aiohttp import web
from django.core.management import CommandError, call_command

from aggregator.local.ports import free_port
from aggregator.providers.registry import DIALECTS
from aggregator.sandbox.client import Client
from aggregator.sandbox.grants import Grants
from aggregator.sandbox.set_up import toml_lines
from tests.certify.broken_providers import (
    CAUGHT_BY_A_CALL,
    CAUGHT_BY_WAITING,
    CAUGHT_IN_ANY_DIALECT,
    Brisk,
    PaysACancelledGrant,
    PaysARefusedRoundLater,
    PlaysOnA424,
    PlaysWhateverItIsTold,
    SendsPlays,
    WithdrawsAPlayInDoubt,
)
from tests.support.dialects import has_key_pair
from tests.support.hub88 import key_of
from tests.support.partners import meanwhile, send
from tests.support.waiting import eventually
from tests.support.wallet import HttpServer

WITH_CROUPIERS_CODES = ["native", "hub88"]  # in their answers, where most of the broken providers look for them


class Certifier:
    def __init__(self, dialect, folder):
        self.dialect, self.junit, self.port = dialect, folder / "junit.xml", free_port()
        self.has_keys, self.launches = has_key_pair(DIALECTS[dialect]), []
        (folder / "public.pem").write_text(key_of("spinworks").public)
        (folder / "private.pem").write_text(key_of("croupier").private)
        keys = [f"--{half}-key={folder}/{half}.pem" for half in ("public", "private")]
        self.signer = keys if self.has_keys else ["--secret=secret"]
        own = {setting.key for setting in DIALECTS[dialect].settings}
        settings = toml_lines({key: value for key, value in DIALECTS[dialect].sandbox_settings.items() if key in own})
        self.settings = [f"--setting={line.replace(' = ', '=', 1)}" for line in settings.splitlines()]

    def serve(self, mistake=Brisk):
        signer, key = (key_of("spinworks").private, key_of("croupier").public) if self.has_keys else ["secret"] * 2
        spoken, is_of_grants = DIALECTS[self.dialect].sandbox("spinworks", signer), issubclass(mistake, Grants)
        game = (Brisk if is_of_grants else mistake)(None, spoken, "1000", Random(1))
        game.grants = (mistake if is_of_grants else Grants)(spoken)

        async def connected(_):
            async with aiohttp.ClientSession() as http:
                game.client = Client(http, f"http://127.0.0.1:{self.port}", {}, "")
                yield

        async def launch(request):
            self.launches.append(json.loads(await request.read()))
            return web.json_response({"url": "https://games.example/1000"})

        application = game.grants.application(key)
        application.router.add_get("/play", game.play_on_request)
        application.router.add_post("/launch", launch)
        application.cleanup_ctx.append(connected)
        self.server = HttpServer(application)
        self.play = f"--play-url={self.server.url}/play?session={{session}}&currency={{currency}}&ending={{ending}}"
        self.play += "&player_id={player_id}"
        self.api = [f"--api-url={self.server.url}/api"] * bool(DIALECTS[self.dialect].grants)

    def run(self, *options):
        """Returns the explanation of each scenario, which is None for one that passed."""
        usual = ["--provider=spinworks", "--game=1000", f"--dialect={self.dialect}", f"--port={self.port}"]
        usual += [*self.signer, *self.settings, f"--junit={self.junit}", "--quiet-ms=10", "--wait=20"]
        try:
            call_command("certify_provider", *usual, *options)
            status = 0
        except SystemExit as exit:
            status = exit.code
        results = {case.get("name"): case.findtext("*") for case in ElementTree.parse(self.junit).iter("testcase")}
        assert status == any(results.values())
        return results


@pytest.fixture(params=DIALECTS)
def certifier(request, tmp_path):
    certifier = Certifier(request.param, tmp_path)
    yield certifier
    certifier.server.stop()


def test_the_sandbox_provider_passes(certifier, capsys):
    certifier.serve()
    launching = f"--game-url={certifier.server.url}/launch" if certifier.has_keys else "--no-launch"

    results = certifier.run(certifier.play, *certifier.api, launching)

    assert list(results.values()) == [None] * (14 if certifier.api else 9)
    session = re.search(r"The session is (\w+)", capsys.readouterr().out)[1]
    assert [launch["token"] for launch in certifier.launches] == [session] * certifier.has_keys


@pytest.mark.parametrize(
    "certifier", [name for name, dialect in DIALECTS.items() if dialect.sandbox("", "").sends_plays], indirect=True
)
@pytest.mark.parametrize("game", [SendsPlays, WithdrawsAPlayInDoubt])
def test_a_game_passes_with_its_bets_and_wins_in_one_call(certifier, game):
    certifier.serve(game)

    assert list(certifier.run(certifier.play).values()) == [None] * 9


@pytest.mark.parametrize(
    ("certifier", "mistake"),
    [(name, mistake) for mistake in CAUGHT_IN_ANY_DIALECT for name in DIALECTS]
    + [
        pytest.param(name, mistake, marks=[pytest.mark.slow] * (name != "native" or mistake in CAUGHT_BY_WAITING))
        for mistake in CAUGHT_BY_A_CALL | CAUGHT_BY_WAITING
        for name in WITH_CROUPIERS_CODES
    ],
    indirect=["certifier"],
)
def test_a_broken_provider_fails_the_scenario_meant_for_it(certifier, mistake):
    certifier.serve(mistake)
    scenario, words = (CAUGHT_BY_A_CALL | CAUGHT_BY_WAITING | CAUGHT_IN_ANY_DIALECT)[mistake]
    patience = ["--wait=2"] * (mistake in CAUGHT_BY_WAITING) + ["--quiet-ms=200"] * (mistake is PaysARefusedRoundLater)

    results = certifier.run(certifier.play, *certifier.api, "--no-launch", f"--only={scenario}", *patience)

    assert {name for name, explanation in results.items() if explanation} == {scenario}
    assert re.match(f"expected: .*{words}", results[scenario].splitlines()[-1])


@pytest.mark.parametrize("certifier", WITH_CROUPIERS_CODES, indirect=True)
def test_a_person_may_play_and_a_failure_shows_the_rounds_calls(certifier, capsys):
    certifier.serve(PlaysOnA424)
    said = []

    def prompts():
        said.append(capsys.readouterr().out)
        return "".join(said).count("Play, one round at a time")

    def play():
        for turn in (1, 2):
            eventually(lambda turn=turn: prompts() == turn)
            session = re.search(r"The session is (\w+)", "".join(said))[1]
            send("GET", f"{certifier.server.url}/play?session={session}&currency=EUR&ending=win")

    meanwhile(play)
    results = certifier.run("--only=wallet-unavailable", "--quiet-ms=300")

    rule, bet, refusal, win, _, _ = results["wallet-unavailable"].splitlines()
    assert (results["whole-round"], rule[:18]) == (None, "No round is played")
    assert ("/bet {" in bet, "WALLET_UNAVAILABLE" in refusal, "/win {" in win) == (True, True, True)


@pytest.mark.parametrize("certifier", ["softswiss"], indirect=True)
def test_a_total_is_not_taken_for_a_grant_that_was_cancelled_unplayed(certifier):
    certifier.serve(PaysACancelledGrant)

    results = certifier.run(certifier.play, *certifier.api, "--no-launch", "--only=cancelled-grant")

    assert results["cancelled-grant"].endswith("no winnings of a grant that was cancelled before it was played")


@pytest.mark.parametrize("certifier", ["evolution"], indirect=True)
def test_a_secret_in_the_query_is_not_shown_with_a_failure(certifier, capsys):
    certifier.serve(PlaysWhateverItIsTold)

    explanation = certifier.run(certifier.play, "--only=refused-bet")["refused-bet"]

    assert "/debit {" in explanation
    assert "secret" not in explanation + capsys.readouterr().out


@pytest.mark.parametrize("certifier", ["pragmatic"], indirect=True)
def test_a_dialects_settings_are_checked(certifier):
    certifier.serve()
    certifier.settings = []

    with pytest.raises(CommandError, match="free_round_wins=… is required by the pragmatic dialect"):
        certifier.run()
    with pytest.raises(CommandError, match="--setting free_round_wins: must be"):
        certifier.run("--setting=free_round_wins=both")
    with pytest.raises(CommandError, match="login=… is required"):
        certifier.run("--setting=free_round_wins=result", *certifier.api)
    with pytest.raises(CommandError, match="gave no launch URL"):
        certifier.run("--setting=free_round_wins=result", "--setting=login=1234", *certifier.api)


def test_a_problem_of_set_up_is_named(certifier):
    certifier.serve()
    causes = {
        f"--dialect={'native' if certifier.has_keys else 'hub88'}": "is required by the",
        "--only=nothing": "there is no scenario or group nothing",
        "--only=grants": "need --api-url" if certifier.api else "dialect has no grants",
        "--setting=colour=red": "dialect takes",
        "--play-url=http://127.0.0.1/{token}": "{token} is not one of",
        f"--port={certifier.server.port}": "cannot listen",
        f"--game-url={certifier.server.url}/none": "gave no launch URL" if certifier.has_keys else "is not used by",
    }
    for option, cause in causes.items():
        with pytest.raises(CommandError, match=cause):
            certifier.run(option)

    results = certifier.run(f"--play-url={certifier.server.url}/none")

    assert results["whole-round"].endswith("--play-url could not be opened: HTTP 404")
    assert results["held-win"].startswith("Not run")
