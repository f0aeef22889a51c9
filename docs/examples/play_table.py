"""One round of baccarat: a studio reports it over HTTPS, and an operator's player bets on it."""

import time
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from signed import OPERATOR, SOURCE, call

ROUND_KEY = str(uuid4())


def report(type: str, data: object) -> None:
    _, answer = call(SOURCE, "GET", "/ingest/v1/resume?tables=B001")
    prev = answer["resume"]["B001"]  # A real feeder asks once, and then counts.
    envelope = {"v": 1, "type": type, "table": "B001", "seq": prev + 1, "prev": prev, "game": "baccarat"}
    event = envelope | {"ts": datetime.now(UTC).isoformat(), "roundKey": ROUND_KEY, "data": data}
    print(type, *call(SOURCE, "POST", "/ingest/v1/events", {"events": [event]}))


report("round.open", {"closesAt": (datetime.now(UTC) + timedelta(seconds=15)).isoformat()})

_, launch = call(OPERATOR, "POST", "/api/v1/sessions", {"game": "bac-1", "player": "player-2", "currency": "EUR"})
wagers = [{"zone": "banker", "amount": "10"}, {"zone": "tie", "amount": "1"}]
bet = {"session": launch["session"], "transaction_id": str(uuid4()), "round_key": ROUND_KEY, "wagers": wagers}
status, answer = call(OPERATOR, "POST", "/api/v1/live/bets", bet)
print("bet", status, answer.get("amount") or answer)

report("round.close", {})
cards = {"P1": "2H", "B1": "9S", "P2": "3C", "B2": "KD"}
result = {"cards": cards, "player": 5, "banker": 9, "winner": "B", "playerPair": False, "bankerPair": False}
report("round.result", {"rev": 1, "complete": True, "result": result})

for _ in range(100):  # The ack does not wait for the payout.
    _, round = call(OPERATOR, "GET", f"/api/v1/live/rounds/bac-1/{ROUND_KEY}")
    if all(bet["return"] for bet in round["bets"]):
        break
    time.sleep(0.1)
print(round["state"], *(bet["return"] for bet in round["bets"]))
