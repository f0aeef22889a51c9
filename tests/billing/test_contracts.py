"""Contracts in the provisioning file."""

import pytest
from django.core.management import CommandError, call_command

from tests.support.billing import close, draft, issue, spin

KEYS = {"code": '"c1"', "operator": '"lucky"', "from": '"2027-03"', "currency": '"EUR"', "shares": "[{ percent = 10 }]"}


@pytest.fixture
def provision(world, tmp_path, capsys):
    def provision(**changes):
        keys = "\n".join(f"{key} = {value}" for key, value in (KEYS | changes).items() if value)
        (file := tmp_path / "contracts.toml").write_text(f"[[contracts]]\n{keys}\n")
        call_command("provision", file)
        return "".join(capsys.readouterr())

    return provision


def test_a_contract_is_stored_once_and_can_be_corrected(provision):
    assert "1 created" in provision()
    assert "1 unchanged" in provision(**{"from": "2027-03-01"})
    assert "Updated contract c1: terms, business" in provision(minimum="5", address='"""\n  Οδός 1\n  上海\n"""')
    assert (draft()["total"], draft()["party"]["address"]) == ("5.00", "Οδός 1\n上海")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"from": '"March"'}, "from: must be a month such as 2027-03"),
        ({"from": None}, "from: is required"),
        ({"until": '"2027-02"'}, "until: must not be before from"),
        ({"provider": '"spinworks"'}, "needs either operator or provider"),
        ({"operator": '"lukcy"'}, "operator: there is no operator lukcy"),
        ({"minimum": '"0.001"'}, "minimum: has more digits than EUR"),
        ({"rate_day": '"first"'}, "rate_day: must be"),
        ({"shares": "[]"}, "shares: must have at least 1 item"),
        ({"shares": "[{ percent = 12.5 }]"}, "percent: must be a string, in quotes"),
        ({"shares": "[{ percent = 101 }]"}, "percent: must be a percentage"),
        ({"shares": '[{ category = "live" }]'}, "needs either percent or tiers"),
        ({"shares": "[{ tiers = [{ up_to = 5, percent = 1 }] }]"}, "must be left out of the last tier"),
        ({"shares": "[{ tiers = [{ percent = 1 }, { percent = 2 }] }]"}, "up_to: must be given, and above 0"),
        ({"shares": "[{ percent = 1 }, { percent = 2 }]"}, "shares[1]: covers the same games, as shares[0] does"),
        ({"shares": '[{ percent = 1, operator = "royal" }]'}, "its shares go by provider"),
        ({"shares": '[{ percent = 1, provider = "spinwork" }]'}, "there is no provider spinwork"),
        ({"shares": '[{ percent = 1, games = ["gold"] }]'}, "there is no game gold"),
        ({"shares": '[{ percent = 1, games = ["blackjack"], provider = "spinworks" }]'}, "is a game of cardhouse"),
    ],
)
def test_a_mistake_is_refused_with_its_place(provision, changes, message):
    with pytest.raises(CommandError) as refused:
        provision(**changes)

    assert "contracts[0]" in str(refused.value)
    assert message in str(refused.value)


def test_a_party_has_one_contract_from_a_month_and_a_contract_keeps_its_party(provision):
    provision()

    with pytest.raises(CommandError, match="contract c1 of the same party begins in that month too"):
        provision(code='"c2"')
    with pytest.raises(CommandError, match="c1 is a contract of lucky"):
        provision(operator='"royal"')


def test_changing_the_terms_of_an_invoiced_month_is_pointed_out(provision, world):
    provision()
    spin(world, "10"), close(world), issue()

    assert "warning" not in provision()
    assert "the invoices up to 2027-03 stay as they were issued" in provision(minimum="1")


def test_leaving_a_past_month_without_its_contract_is_pointed_out(provision, world):
    provision()
    world.advance(days=70)

    assert "warning" not in provision(until='"2027-04"')
    assert "until: lucky is left with no contract for 2027-04" in provision(until='"2027-03"')
    assert "from: lucky is left with no contract for 2027-03" in provision(**{"from": '"2027-05"'})
