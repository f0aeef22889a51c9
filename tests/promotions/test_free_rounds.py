"""Playing a grant."""

from itertools import count
from uuid import uuid4

import pytest
from django.db import IntegrityError

from tests.support import remedies
from tests.support.partners import meanwhile
from tests.support.promotions import later
from tests.support.wallet import fail, refuse
from wallet.models import Grant

UNAVAILABLE = (422, "GRANT_UNAVAILABLE")
_rounds = count()


def spin(seat, grant, id=None, **changes):
    return seat.bet(id, **{"amount": "0.50", "kind": "free_round", "grant": grant, "round_id": next(_rounds)} | changes)


def progress(promotions):
    grant = promotions.read()
    return grant["state"], grant["used"], grant["won"]


def test_the_wallet_learns_the_grant_and_no_more_than_its_count_is_taken(promotions, seat, wallet):
    grant = promotions.grant(campaign="welcome")

    spin(seat, grant, "b1", round_id="r1")
    seat.win("w1", "3", bet="b1", kind="free_round")
    spin(seat, grant, "b2", round_id="r2")
    seat.win("w2", "4", round_id="r2", kind="free_round")
    seat.win("w3", "5", round_id="r2")

    assert (spin(seat, grant).error, spin(seat, grant, "b1", round_id="r1").status) == (UNAVAILABLE, 200)
    assert [(call["grant_id"], call["campaign"]) for call in wallet.calls] == [("g1", "welcome")] * 5
    assert (progress(promotions), wallet.balance()) == (("completed", 2, "12"), 112)
    seat.rollback(of="w1")
    assert (progress(promotions), seat.read("w2")["grant_id"]) == (("completed", 2, "9"), "g1")


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_a_hub88_wallet_gets_it_as_the_reward(promotions, seat, wallet):
    spin(seat, promotions.grant())
    seat.bet()

    assert [call.json.get("reward_uuid", "left out") for call in wallet.calls] == ["g1", "left out"]


def test_a_bet_that_does_not_fit_its_grant_is_refused_with_no_wallet_call(world, promotions, seat, wallet):
    grant, early = promotions.grant(), promotions.grant("early", starts_at=later(seconds=1))
    cancelled, brief = promotions.grant("cancelled"), promotions.grant("brief", expires_at=later(seconds=1))
    world.configure("cardhouse", api_url=promotions.provider.url)
    promotions.cancel("cancelled")

    refused = {
        "is not a grant": [
            *(spin(seat, unknown) for unknown in (str(uuid4()), "g1", 7, {"a": 1}, "\0", grant.upper())),
            *(spin(world.seat(**other), grant) for other in ({"player": "bob"}, {"operator": "royal"})),
            spin(world.seat(provider="cardhouse"), grant),
        ],
        "stake of 0.50 EUR": [spin(seat, grant, amount="500"), spin(world.seat(currency="JPY"), grant)],
        "not for the game": [spin(seat, grant, game="silver-reels")],
        "not started": [spin(seat, early)],
        "cancelled": [spin(seat, cancelled)],
    }
    world.advance(seconds=1)
    refused["expired"] = [spin(seat, brief)]

    for cause, replies in refused.items():
        assert {(*reply.error, cause in reply["message"]) for reply in replies} == {(*UNAVAILABLE, True)}, cause
    assert (len(wallet.calls), progress(promotions)[1], spin(seat, early).status) == (0, 0, 200)


def test_bets_that_race_on_two_processes_never_use_more_than_the_count(promotions, seat, wallet, other_web):
    grant = promotions.grant(count=5)

    racing = [meanwhile(spin, seat.via(other_web.url) if n % 2 else seat, grant) for n in range(24)]

    assert sorted(future.result().status for future in racing) == [200] * 5 + [422] * 19
    assert (len(wallet.calls), progress(promotions)[1]) == (5, 5)
    with pytest.raises(IntegrityError, match="grant_within_count"):
        Grant.objects.update(used=6)


def test_a_bet_that_is_refused_cancelled_or_rolled_back_gives_its_round_back_once(world, promotions, seat, wallet):
    grant = promotions.grant()
    spin(seat, grant)
    wallet.script("bet", refuse(), fail)

    for id, status in ("refused", 403), ("cancelled", 424), ("undone", 200):
        assert spin(seat, grant, id, round_id=id).status == status
        for _ in range(2):
            assert seat.rollback(of=id, round_id=id).status == 200
        assert progress(promotions)[:2] == ("active", 1)

    assert [spin(seat, grant).status for _ in range(2)] == [200, 422]


def test_a_bet_at_the_wallet_holds_its_round(promotions, seat, wallet):
    grant, hold = promotions.grant(count=1), wallet.hold("bet")
    first = meanwhile(spin, seat, grant)
    hold.wait()

    assert spin(seat, grant).error == UNAVAILABLE
    hold.release()
    assert first.result().status == 200


@pytest.mark.parametrize("settings", [{}, {"api_url": "http://127.0.0.1:9/api", "api_takes_grants": False}])
def test_a_provider_that_takes_no_grants_is_not_held_to_any(world, seat, wallet, finance, settings):
    world.configure("spinworks", **settings)

    assert spin(seat, "its own campaign").status == seat.win(kind="free_round", grant=7).status == 200

    assert not [call for call in wallet.calls if "grant_id" in call.json]
    assert finance.report()["exceptions"] == []


def test_a_win_is_always_paid_and_is_an_exception_if_it_has_no_grant(promotions, seat, wallet, finance):
    grant = promotions.grant()
    promotions.cancel()

    for id, named in ("late", grant), ("unknown", str(uuid4())), ("none", None):
        assert seat.win(id, "1", kind="free_round", grant=named, round_id=id).status == 200

    assert [call.json.get("grant_id") for call in wallet.calls] == ["g1", None, None]
    found = {(item["kind"], item["provider_transaction_id"]) for item in finance.report()["exceptions"]}
    assert found == {("ungranted_free_round", "unknown"), ("ungranted_free_round", "none")}


def test_a_reissued_win_keeps_its_grant_and_counts_once(world, promotions, seat, wallet):
    spin(seat, promotions.grant(), "b1", round_id="r1")
    wallet.script("win", refuse())
    seat.win("w1", "3", bet="b1", kind="free_round")

    remedies.reissue(world.recorded("w1").id)
    world.deliver_all()

    assert ([call["grant_id"] for call in wallet.got("win")], progress(promotions)[2]) == (["g1", "g1"], "3")
