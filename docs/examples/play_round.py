"""A provider plays one round."""

import time
from uuid import uuid4

from signed import OPERATOR, PROVIDER, call


def send(label: str, operation: str, fields: dict[str, object]) -> bool:
    while True:
        status, answer = call(PROVIDER, "POST", f"/provider/v1/{operation}", fields)
        print(f"{label:7} {status}", f"balance {answer['balance']}" if status == 200 else answer["code"])
        if status < 500:
            return status == 200
        time.sleep(5)  # A 5xx is not an answer: send the same request again.


# The operator does this part. A real provider reads the session from its launch URL.
_, launch = call(OPERATOR, "POST", "/api/v1/sessions", {"game": "gold-reels", "player": "player-1", "currency": "EUR"})

common = {"session": launch["session"], "round_id": str(uuid4()), "currency": "EUR"}
bet = common | {"transaction_id": str(uuid4()), "amount": "2.50"}
if send("bet", "bet", bet):
    send("repeat", "bet", bet)
    win = {"transaction_id": str(uuid4()), "amount": "10.00", "refers_to_transaction_id": bet["transaction_id"]}
    send("win", "win", common | win | {"round_closed": True})
