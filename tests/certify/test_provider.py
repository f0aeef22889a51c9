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
from tests.certify.broken_providers import (
    CAUGHT_BY_A_CALL,
    CAUGHT_BY_WAITING,
    Brisk,
    PaysARefusedRoundLater,
    PlaysOnA424,
)
from tests.support.dialects import has_key_pair
from tests.support.hub88 import key_of
from tests.support.partners import meanwhile, send
from tests.support.waiting import eventually
from tests.support.wallet import HttpServer


class Certifier:
    def __init__(self, dialect, folder):
        self.dialect, self.junit, self.port = dialect, folder / "junit.xml", free_port()
        self.has_keys, self.launches = has_key_pair(DIALECTS[dialect]), []
        (folder / "public.pem").write_text(key_of("spinworks").public)
        (folder / "private.pem").write_text(key_of("croupier").private)
        keys = [f"--{half}-key={folder}/{half}.pem" for half in ("public", "private")]
        self.signer = keys if self.has_keys else ["--secret=secret"]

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
        self.api = f"--api-url={self.server.url}/api"

    def run(self, *options):
        """Returns the explanation of each scenario, which is None for one that passed."""
        usual = ["--provider=spinworks", "--game=1000", f"--dialect={self.dialect}", f"--port={self.port}"]
        usual += [*self.signer, f"--junit={self.junit}", "--quiet-ms=10", "--wait=20"]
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
    launching = [f"--game-url={certifier.server.url}/launch"] * certifier.has_keys

    results = certifier.run(certifier.play, certifier.api, *launching)

    assert list(results.values()) == [None] * 14
    session = re.search(r"The session is (\w+)", capsys.readouterr().out)[1]
    assert [launch["token"] for launch in certifier.launches] == [session] * certifier.has_keys


@pytest.mark.parametrize(
    ("certifier", "mistake"),
    [
        pytest.param(name, mistake, marks=[pytest.mark.slow] * (name != "native" or mistake in CAUGHT_BY_WAITING))
        for mistake in CAUGHT_BY_A_CALL | CAUGHT_BY_WAITING
        for name in DIALECTS
    ],
    indirect=["certifier"],
)
def test_a_broken_provider_fails_the_scenario_meant_for_it(certifier, mistake):
    certifier.serve(mistake)
    scenario, words = (CAUGHT_BY_A_CALL | CAUGHT_BY_WAITING)[mistake]
    patience = ["--wait=2"] * (mistake in CAUGHT_BY_WAITING) + ["--quiet-ms=200"] * (mistake is PaysARefusedRoundLater)

    results = certifier.run(certifier.play, certifier.api, f"--only={scenario}", *patience)

    assert {name for name, explanation in results.items() if explanation} == {scenario}
    assert re.match(f"expected: .*{words}", results[scenario].splitlines()[-1])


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


def test_a_problem_of_set_up_is_named(certifier):
    certifier.serve()
    causes = {
        f"--dialect={'native' if certifier.has_keys else 'hub88'}": "is required by the",
        "--only=nothing": "there is no scenario or group nothing",
        "--only=grants": "need --api-url",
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
