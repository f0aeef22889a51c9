"""Partners who speak the Hub88-compatible dialect. They share no translation with the code under test."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from uuid import uuid4

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from tests.support.partners import Reply, Seat, send
from wallet.errors import Code

ERRORS = {
    "INSUFFICIENT_FUNDS": "NOT_ENOUGH_MONEY",
    "PLAYER_LIMIT_REACHED": "LIMIT_REACHED",
    "PLAYER_DISABLED": "USER_DISABLED",
    "INVALID_SESSION": "INVALID_TOKEN",
    "SESSION_EXPIRED": "TOKEN_EXPIRED",
    "GAME_DISABLED": "INVALID_GAME",
    "OPERATOR_DISABLED": "INVALID_PARTNER",
    "CURRENCY_MISMATCH": "WRONG_CURRENCY",
    "INVALID_REQUEST": "WRONG_SYNTAX",
    "DUPLICATE_TRANSACTION": "DUPLICATE_TRANSACTION",
    "BET_NOT_FOUND": "TRANSACTION_DOES_NOT_EXIST",
    "UNAUTHORIZED": "INVALID_SIGNATURE",
}
_NATIVE_NAMES = {
    "user": "player",
    "game_code": "game",
    "transaction_uuid": "transaction_id",
    "reference_transaction_uuid": "refers_to_transaction_id",
    "round": "round_id",
}


class KeyPair:
    def __init__(self, bits=2048):
        self.key = rsa.generate_private_key(65537, bits)
        pem, formats = serialization.Encoding.PEM, serialization.PrivateFormat
        self.private = self.key.private_bytes(pem, formats.TraditionalOpenSSL, serialization.NoEncryption()).decode()
        self.public = self.key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo).decode()

    def signed(self, body):
        return {"X-Hub88-Signature": b64encode(self.key.sign(body, padding.PKCS1v15(), hashes.SHA256())).decode()}

    def verify(self, headers, body):
        signature = b64decode(headers["X-Hub88-Signature"])
        self.key.public_key().verify(signature, body, padding.PKCS1v15(), hashes.SHA256())


@cache
def key_of(name):
    return KeyPair()


def status_for(code):
    return "RS_OK" if code is None else f"RS_ERROR_{ERRORS.get(code, 'UNKNOWN')}"


def decimal_of(units):
    return None if units is None else f"{(Decimal(units) / 100_000).normalize():f}"


def in_native_words(call):
    """A call to a wallet."""
    fields = {_NATIVE_NAMES.get(name, name): value for name, value in call.items() if name != "request_uuid"}
    supplied = fields.pop("supplier_transaction_id", None)
    fields["provider_transaction_id"] = None if supplied == fields.get("transaction_id") else supplied
    is_free, is_promo = fields.pop("is_free", False), fields.pop("is_supplier_promo", False)
    fields["kind"] = "free_round" if is_free else "promo" if is_promo else "normal"
    return fields | {"amount": decimal_of(fields.get("amount"))}


@dataclass
class Hub88Seat(Seat):
    """It takes the calls of a native seat, and words its answers as a native seat's are."""

    game: str = "gold-reels"
    bets: dict = field(default_factory=dict)  # for a win that names none: the bet of each round, and of each win

    def post(self, path, body, key=None):
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        url = f"{self.provider.url}/hub88/{self.provider.code}/supplier/generic/v2/{path}"
        reply = send("POST", url, raw, (key or key_of(self.provider.code)).signed(raw))
        assert reply.status == 200, reply
        return reply.json

    def body(self, id=None, **fields):
        common = {"token": self.session, "request_uuid": str(uuid4()), "game_code": self.game, "round": "r1"}
        return common | {"transaction_uuid": id or str(uuid4()), "round_closed": False} | fields

    def call(self, operation, id=None, *, kind="normal", amount=None, refers_to_transaction_id=None, **fields):
        names = {"session": "token", "round_id": "round", "game": "game_code"}
        body = self.body(id, **{names.get(name, name): value for name, value in fields.items()})
        if amount is not None:
            body |= {"amount": int(Decimal(amount) * 100_000), "is_free": kind == "free_round"}
        if operation == "bet":
            self.bets["round", body["round"]] = body["transaction_uuid"]
        elif operation == "win" and kind != "normal":
            body |= {"is_supplier_promo": True, "reference_transaction_uuid": refers_to_transaction_id}
        else:
            latest = self.bets.setdefault(body["transaction_uuid"], self.bets.get(("round", body["round"]), "none"))
            body["reference_transaction_uuid"] = refers_to_transaction_id or latest
        return self._as_native(self.post(f"transaction/{operation}", body), body)

    def balance(self):
        body = {"token": self.session, "request_uuid": str(uuid4()), "game_code": self.game}
        return self._as_native(self.post("user/balance", body), body)

    def _as_native(self, said, body):
        code = said["croupier_code"]
        assert (said["status"], said["request_uuid"]) == (status_for(code), body["request_uuid"]), said
        if code is None:
            fields = {"transaction_id": said["croupier_transaction_id"], "currency": said["currency"]}
        else:
            name, colon, cause = said["message"].partition(":")
            fields = {"code": code, "message": _NATIVE_NAMES.get(name, name) + colon + cause}
        fields["balance"] = decimal_of(said["balance"])
        return Reply(Code(code).status if code else 200, json.dumps(fields).encode(), {})
