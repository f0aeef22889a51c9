from collections import Counter
from decimal import Decimal

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.examples import examples
from tests.support.wallet import lose_answer

HEADER = ["round", "player", "game", "currency", "bet", "win"]
DAY = ("--from=2027-03-01", "--to=2027-03-01")
PLAYED = [
    ("r1", "ann", "gold-reels", "EUR", 10, 25),
    ("r1", "bob", "gold-reels", "EUR", 10, 0),
    ("r1", "eve", "gold-reels", "JPY", 5, 0),
    ("r2", "ann", "gold-reels", "EUR", 5, 5),
]
amounts = st.sampled_from([0, 5, 10, 25, Decimal("0.01")])
made_up = st.tuples(
    *map(st.sampled_from, (["r1", "r2", "r3"], ["ann", "bob", "eve", ""], ["gold-reels", "vs20"], ["EUR", "JPY"])),
    amounts,
    amounts,
)


def test_whatever_a_statement_of_sums_says_the_effects_add_up_to_its_ggr_less_the_reports(world, wallet, finance):
    for round, player, _, currency, bet, win in PLAYED:
        seat = world.seat(player, currency)
        seat.bet(amount=str(bet), round_id=round), seat.win(amount=str(win), round_id=round)
    wallet.script("win", lose_answer)
    seat.win(amount="5", round_id="r2")
    ours = {row["currency"]: Decimal(row["ggr"]) for row in finance.report()["summary"]}

    @settings(max_examples=examples(60), suppress_health_check=list(HealthCheck))
    @given(
        lines=st.lists(st.one_of(st.sampled_from(PLAYED), made_up), max_size=8), by=st.sampled_from(["round", "total"])
    )
    def check(lines, by):
        outcome = finance.reconcile([HEADER, *lines], f"--by={by}", "--provider=spinworks", *DAY)

        expected, effects = Counter({currency: -ggr for currency, ggr in ours.items()}), Counter()
        for *_, currency, bet, win in lines:
            expected[currency] += bet - win
        for difference in outcome["differences"]:
            effects.update({currency: Decimal(amount) for currency, amount in difference["effect"].items()})
        assert effects == expected == Counter({currency: Decimal(net) for currency, net in outcome["net"].items()})

    check()
