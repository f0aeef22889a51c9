import pytest
from django.test import override_settings

from tests.wallet.test_wins_in_doubt import fate, put_in_doubt


@pytest.fixture
def win(world, seat, wallet):
    with override_settings(CROUPIER_SECOND_APPROVER=False):
        yield put_in_doubt(world, seat, wallet)


def test_a_reissue_says_that_it_rolls_back_first_and_then_offers_no_other_remedy(world, office, wallet, win):
    clerk = office.clerk("admin")
    preview = clerk.get(f"transactions/{win.id}/").click("Reissue")
    assert "A remedy rolls it back first" in preview

    preview.submit("Confirm", reason="The gateway is mended")

    page = clerk.get(f"transactions/{win.id}/")
    assert "is being rolled back" in page
    assert "Mark as settled outside" not in page
    world.deliver_all()
    assert (fate(win), wallet.balance()) == ("reissued", 115)


def test_staff_can_record_that_the_wallet_did_pay_it(world, office, wallet, win):
    office.clerk("admin").get(f"transactions/{win.id}/").click("The wallet did pay it").submit(
        "Confirm", reason="In their books"
    )
    world.deliver_all()

    assert (fate(win), wallet.balance(), wallet.got("rollback")) == ("settled_outside", 115, [])
