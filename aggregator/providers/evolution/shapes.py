"""The bodies of a provider's calls. What is owed is refused for as little as possible, so those calls require less."""

from decimal import Decimal
from typing import Annotated, Any

from msgspec import Struct

from wallet.protocol import wire
from wallet.protocol.bodies import CurrencyOrUnit, Id, Token, about, schema

_Amount = Annotated[Decimal, wire.amount, schema(type="number", minimum=0, examples=[12.5])]
_Sid = Annotated[Token, about("The session.")]
_Uuid = Annotated[Any, about("Of this request. The answer echoes it."), schema(type=["string", "null"])]


class EvolutionTable(Struct):
    id: Annotated[Id, about("The game.")]


class EvolutionGameDetails(Struct):
    table: EvolutionTable


class EvolutionGame(Struct):
    id: Annotated[Id, about("The round.")]
    details: Annotated[EvolutionGameDetails | None, about("A debit must have it.")] = None


class EvolutionTransaction(Struct, rename="camel"):
    id: Annotated[Id, about("A credit has one of its own. A cancel has its debit's.")]
    ref_id: Annotated[Id, about("Shared by a debit, and the one credit or cancel that ends it.")]
    amount: Annotated[_Amount, about("A cancel returns what its debit took, whatever this is.")]


class EvolutionPromoTransaction(Struct):
    id: Id
    amount: _Amount
    type: Annotated[Id | None, about("`JackpotWin` is a `jackpot` win, and any other a `promo` one.")] = None


class EvolutionCheck(Struct, kw_only=True, rename="camel"):
    sid: _Sid
    user_id: Annotated[Id, about("The `player_id`.")]
    uuid: _Uuid = None


class EvolutionBalance(EvolutionCheck, kw_only=True):
    currency: CurrencyOrUnit


class EvolutionDebit(EvolutionBalance, kw_only=True):
    game: EvolutionGame
    transaction: EvolutionTransaction


class _Owed(Struct, kw_only=True, rename="camel"):
    sid: Annotated[Token | None, about("Without it, the round's session or the player's latest is used.")] = None
    user_id: Annotated[Id, about("The `player_id`.")]
    uuid: _Uuid = None
    currency: CurrencyOrUnit


class EvolutionSettlement(_Owed, kw_only=True):
    game: EvolutionGame
    transaction: EvolutionTransaction


class EvolutionPromoPayout(_Owed, kw_only=True):
    game: Annotated[EvolutionGame | None, about("Without it, the payout has a round of its own.")] = None
    promo_transaction: EvolutionPromoTransaction
