from tests.support.dialects import ProviderPartner, WalletPartner
from tests.support.partners import as_json

_CALL = {"session": "s", "transaction_id": "t1", "round_id": 7, "amount": "12.50", "currency": "EUR"}
_OPERATIONS = [{"operation": "bet", "transaction_id": 1, "amount": 2.5}, {"operation": "win", **_CALL, "kind": "promo"}]

PROVIDER = ProviderPartner(
    lambda seat, game: seat,
    [
        as_json(**_CALL, kind="promo", round_closed=True, game="reels", refers_to_transaction_id="t0"),
        as_json(**_CALL, operations=_OPERATIONS),
    ],
)
WALLET = WalletPartner(
    dict,
    lambda code, status, fields: (status, {"code": code, **fields}),
    [as_json(balance="-12.50", code="NO", message="no")],
)
