"""What a provider can show of the play: its details, and its replay."""

import json

import pytest

from tests.support.hub88 import key_of
from wallet.models import Details


def kept(id):
    return Details.objects.get(transaction__provider_transaction_id=id).text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"three <b>cherries</b>\\n"', "three <b>cherries</b>\n"),
        ('{"reels":[1,2.50,1e999],"é":null}', '{"reels": [1, 2.50, 1e999], "é": null}'),
        ('"a\\u0000b\\ud800"', "a\N{REPLACEMENT CHARACTER}b\N{REPLACEMENT CHARACTER}"),
        (json.dumps("x" + "é" * 100_000), "x" + "é" * 2047),
        ("[" * 200 + "]" * 200, "[" * 32 + "…" + "]" * 32),
    ],
    ids=["text", "JSON", "unstorable", "long", "deep"],
)
def test_details_are_kept_as_text_and_never_cost_a_win(seat, wallet, written, text):
    win = {"session": seat.session, "transaction_id": "w1", "round_id": "r1", "amount": "5", "currency": "EUR"}
    body = json.dumps(win | {"kind": "promo", "details": 0}).replace('"details": 0', f'"details": {written}')

    first = seat.provider.post("/provider/v1/win", body.encode())

    assert (first.status, kept("w1")) == (200, text)
    assert seat.win("w1", "5", kind="promo", details="others").json == first.json
    assert (kept("w1"), "details" in wallet.calls[0].json) == (text, False)


def test_every_operation_may_have_them_and_only_they_make_owed_money_large(seat):
    seat.bet("b1", details="bet"), seat.rollback("x1", of="b1", details="broke"), seat.close("c1", details=[])

    assert [kept(id) for id in ("b1", "x1", "c1")] == ["bet", "broke", "[]"]
    seat.bet("b2", round_id="r2")
    assert seat.rollback(of="b2", round_id="r2", details="x" * 70_000).status == 200
    assert seat.win(padding="x" * 70_000).error == seat.bet(details="x" * 70_000).error == (413, "TOO_LARGE")


@pytest.mark.parametrize("provider_dialect", ["hub88"])
def test_hub88_calls_them_meta(seat):
    seat.bet("b1", meta={"line": 7})

    assert kept("b1") == '{"line": 7}'


class TestReplay:
    @pytest.fixture
    def replay(self, promotions, seat, operator):
        seat.bet(round_id="a/b c", game="1000")
        [round] = operator.get("/api/v1/rounds")["results"]
        return lambda party=operator: party.get(f"/api/v1/rounds/{round['round_id']}/replay")

    def test_it_comes_from_the_providers_template(self, world, seat, replay):
        assert replay().error == (404, "NOT_FOUND")

        world.configure("spinworks", replay_url="https://games.example/{game}/{round_id}?p={player_id}")

        assert replay().json == {"url": f"https://games.example/1000/a%2Fb%20c?p={seat.balance()['player_id']}"}
        assert replay(world.operators["royal"]).error == (404, "NOT_FOUND")

    @pytest.mark.parametrize("provider_dialect", ["hub88"])
    def test_or_from_its_dialects_call(self, promotions, replay):
        promotions.provider.script("round", (200, {"url": "https://games.example/r"}), (200, {"url": "javascript:x"}))

        assert (replay().json, replay().error) == ({"url": "https://games.example/r"}, (503, "UNAVAILABLE"))
        call = promotions.provider.got("round")[0]
        key_of("croupier").verify(call.headers, call.raw)
        assert call.json == {"operator_id": "lucky", "user": "ann", "round": "a/b c"}
