"""Column types that Django lacks."""

import json
from typing import TYPE_CHECKING, Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ImproperlyConfigured
from django.db import models

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


class AmountField(_Field):
    """A bare `numeric`. It keeps "12.50" as it was sent, where `numeric(23, 8)` would pad it, or round in silence.

    A check constraint on the table limits the digits.
    """

    def db_type(self, connection: Any) -> str:
        return "numeric"


class EncryptedField(_Field):
    """Any JSON value, encrypted with the first of CROUPIER_ENCRYPTION_KEYS and readable with any of them."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_prep_value(self, value: Any) -> str:
        return _cipher().encrypt(json.dumps(value).encode()).decode()

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        try:
            return value and json.loads(_cipher().decrypt(value))
        except InvalidToken:
            raise ImproperlyConfigured("CROUPIER_ENCRYPTION_KEYS lacks the key of a stored secret") from None


def texts() -> "ArrayField[list[str], list[str]]":
    return ArrayField(models.TextField(), default=list, db_default=[])


def _cipher() -> MultiFernet:
    return MultiFernet([Fernet(key) for key in settings.CROUPIER_ENCRYPTION_KEYS])
