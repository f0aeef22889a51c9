"""What an operator needs to call Croupier in this dialect. Without them, it uses the native client API."""

from typing import Annotated

from msgspec import Meta

from wallet.dialects.settings import Setting

LARGEST_ID = 2**53 - 1  # Any JSON parser holds it exactly.

OPERATOR_ID = Setting(
    "operator_id",
    Annotated[int, Meta(ge=1, le=LARGEST_ID)],
    "Its operator_id",
    help="The number by which its calls to Croupier name it.",
    is_unique=True,
)
PUBLIC_KEY = Setting("public_key", str, "Its public key", help="The text of its PEM file.", is_public_key=True)
