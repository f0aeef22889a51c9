from wallet.dialects.softswiss_v2 import messages, protocol
from wallet.protocol.reference import Chapter, Endpoint

_BASE = "{softswiss_wallet_url}"  # Two of its paths are native ones too, and each must be described once.

CHAPTER = Chapter(
    "SoftSwiss-compatible wallet",
    "An operator implements these under its `wallet_url`, in place of the native ones. "
    "`account_id` is its own name for the player, and each call has one transaction. An operation that moves "
    "nothing comes as `finish` if it closes the round, and otherwise as `balance`. An `api_code` of 403, "
    "or from 500 to 599, is an unknown outcome.",
    protocol.SECURITY,
    [
        Endpoint("POST", f"{_BASE}/{path}", messages.SUMMARIES[shape], messages.answers(shape), body=shape)
        for shape, path in messages.PATHS.items()
    ],
    is_outbound=True,
)
