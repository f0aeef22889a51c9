from tests.support import hub88
from tests.support.dialects import ProviderPartner, WalletPartner
from tests.support.partners import as_json

_CALL = {"token": "s", "request_uuid": "u", "game_code": "reels", "transaction_uuid": "t1", "round": "r1"}

PROVIDER = ProviderPartner(
    lambda seat, game: hub88.Hub88Seat(**vars(seat), game=game),
    [
        as_json(**_CALL, currency="EUR", amount=356000, is_free=False, is_supplier_promo=True, round_closed=False),
        as_json(**_CALL, reference_transaction_uuid="t0", round_closed=True),
    ],
)
WALLET = WalletPartner(
    hub88.in_native_words,
    lambda code, *_: (200, {"status": hub88.status_for(code)}),
    [as_json(status="RS_OK", balance=356000), as_json(status="RS_ERROR_NOT_ENOUGH_MONEY", balance=-1)],
)
