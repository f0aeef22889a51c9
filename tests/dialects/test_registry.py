"""A dialect is reached only through its registry, and one that this version lacks costs only its own party."""

import pytest

from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning.problems import BadFile
from tests.support.commands import ROOT
from tests.support.wallet import fail
from tests.support.world import provision
from wallet.configuration import configuration, unknown_dialect
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.models import Operator, Provider, Session, UnfinishedUpgrade

REGISTRIES = {"aggregator/providers/registry.py", "aggregator/operators/registry.py", "wallet/dialects/__init__.py"}


@pytest.mark.parametrize("name", sorted({*PROVIDER_DIALECTS, *WALLET_DIALECTS} - {"native"}))
def test_only_its_packages_and_the_registries_name_a_dialect(name):
    name = name.partition("-")[0]  # A protocol's versions may share code.
    own = (f"aggregator/providers/{name}", f"aggregator/operators/{name}", f"wallet/dialects/{name}")
    files = (
        path
        for folder in ("aggregator", "ingest", "settlement", "wallet", "docker")
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not {"__pycache__", "migrations"} & set(path.parts)
    )

    naming = {str(path.relative_to(ROOT)) for path in files if name.encode() in path.read_bytes().lower()}

    assert {path for path in naming if not path.startswith(own)} <= REGISTRIES


def store_dialect(model, code, dialect):
    """As a later release would."""
    model.objects.filter(code=code).update(dialect=dialect)
    configuration.reload()


class TestAnOperatorWithAnUnknownDialect:
    def test_takes_no_bet_and_says_why_while_the_others_play_on(self, world, seat, wallet, caplog):
        unknown_dialect.cache_clear()
        store_dialect(Operator, "lucky", "from-the-future")
        configuration.reload()

        refused = [
            seat.bet(),
            seat.balance(),
            world.operators["lucky"].post("/api/v1/sessions", {"game": "gold-reels", "mode": "demo"}),
        ]

        assert [reply.error for reply in refused] == [
            (403, "OPERATOR_DISABLED"),
            (503, "UNAVAILABLE"),
            (403, "OPERATOR_DISABLED"),
        ]
        assert all("lucky speaks the dialect from-the-future" in reply["message"] for reply in refused)
        assert [record.facts for record in caplog.records if record.levelname == "ERROR"] == [{"operator": "lucky"}]
        assert wallet.calls == []
        assert world.seat(operator="royal").bet().status == 200

    def test_is_still_owed_its_wins_by_a_process_that_knows_the_dialect(self, world, seat, wallet):
        seat.bet("b1")
        wallet.script("win", fail)
        seat.win("w1")
        store_dialect(Operator, "lucky", "from-the-future")

        assert seat.win("w2").error == (503, "UNAVAILABLE")
        world.sweep_after(seconds=60)
        assert (wallet.operations, world.recorded("w1").attempts) == (["bet", "win"], 1)

        store_dialect(Operator, "lucky", "native")
        world.web.sweep()
        assert seat.win("w2").status == 200
        assert wallet.balance() == 140

    def test_keeps_it_when_staff_save_its_form(self, office):
        store_dialect(Operator, "lucky", "from-the-future")

        page = office.clerk("admin").get("operators/").click("lucky").submit("Save", name="Lucky")

        assert "Must be one of native" in page
        assert Operator.objects.get(code="lucky").dialect == "from-the-future"


def test_a_provider_with_an_unknown_dialect_is_told_to_try_again_while_the_others_play_on(world, seat, operator):
    store_dialect(Provider, "spinworks", "from-the-future")
    launch = {"game": "gold-reels", "player": "bob", "currency": "EUR"}

    refused = [seat.bet(), seat.win(kind="promo"), operator.post("/api/v1/sessions", launch)]
    refused.append(world.providers["spinworks"].post("/from-the-future/spinworks/credit", {}))

    assert {reply.error for reply in refused} == {(503, "UNAVAILABLE")}
    assert all("spinworks speaks the dialect from-the-future" in reply["message"] for reply in refused)
    assert not Session.objects.filter(player="bob").exists()
    assert world.seat(provider="cardhouse").bet().status == 200


def test_a_file_that_leaves_out_the_api_url_keeps_it_with_what_its_calls_need(world):
    provider = {"code": "studio", "dialect": "evolution", "secrets": ["secret"], "allowed_ips": ["127.0.0.1"]}
    needed = {"login": "croupier", "api_token": "token"}

    provision({"providers": [provider | needed | {"api_url": "https://studio.example"}]})
    provision({"providers": [provider]})

    assert configuration.current().providers_by_code["studio"].settings == needed


def test_no_party_gets_a_dialect_that_the_last_release_lacks_until_the_upgrade_is_finished(world):
    UnfinishedUpgrade.objects.create(from_format=1)

    with pytest.raises(BadFile, match=r"operators\[0\].dialect: cannot be used until finish-upgrade"):
        world.configure("lucky", dialect="softswiss-v2")
