"""The top of the reference: what holds for every call."""

from wallet.auth import signing
from wallet.errors import Code
from wallet.protocol.reference import error_table, markdown_table

_SECRET, _METHOD, _PATH = "example-secret-not-for-use", "POST", "/provider/v1/bet"
_TIMESTAMP, _NONCE = "1790000000000", "nonce-0001"
_BODY = '{"session":"s1","transaction_id":"t1","round_id":"r1","amount":"2.50","currency":"EUR"}'

TEST_VECTOR = markdown_table(
    ("Input", "Value"),
    [
        ("secret", f"`{_SECRET}`"),
        ("method and path", f"`{_METHOD}`, `{_PATH}`"),
        ("timestamp and nonce", f"`{_TIMESTAMP}`, `{_NONCE}`"),
        ("body", f"`{_BODY}`"),
        ("signature", f"`{signing.signature(_SECRET, _METHOD, _PATH, _TIMESTAMP, _NONCE, _BODY.encode())}`"),
    ],
)

INTRODUCTION = f"""\
A game starts with [a bet](#/Providers/provider_v1_bet). An operator starts with
[a launch](#/Client%20API/api_v1_sessions), [the calls to its wallet](#/webhooks/wallet_url_bet) and
[the live stream](#/Live%20stream/api_v1_stream). A studio starts with [its events](#/Dealer%20feed/ingest_v1_events).
The `docs` folder of Croupier's source has the rules behind these calls, and the feed's WebSocket.

### Values

Bodies are JSON. Unknown fields are ignored, and a null is the same as no value. An integer will do for an id. An amount
is a decimal string in major units, or a JSON number, and is never rounded.

### Signing

Each call names its party in a header, and has `X-Timestamp` (Unix milliseconds, within 300 s), `X-Nonce` (8 to 64
printable ASCII characters) and `X-Signature`. That is the HMAC-SHA256, in lower-case hex and keyed with the party's
secret, of five lines joined by `\\n`: the method, the path with its query, the timestamp, the nonce, and the hex
SHA-256 of the body. Check your code against this test vector:

{TEST_VECTOR}

### Errors

**A 4xx is final. After a 5xx, or no answer, send the same request again.** Each call below explains its own codes.
"Money moved?" is about the request that got the error, and not about an earlier one that got no answer.

<details><summary>Every error code</summary>

{error_table(Code)}

</details>

### Other dialects
"""
