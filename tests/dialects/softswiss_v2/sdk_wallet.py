"""A wallet built on a vendor's own SDK, which checks each signature and body, and words each answer."""

from decimal import Decimal

import beexar
from aiohttp import web
from beexar import Money, WalletError

from tests.support.wallet import HttpServer


class Books:
    """What the SDK leaves to an operator. As its guide says, it knows a repeat by its id and keeps no refusal."""

    def __init__(self):
        self.funds = Decimal(100)
        self.moves, self.told = {}, {}  # by id: the change that still stands, and the first answer's id and balance
        self.dead, self.finished = set(), []

    def balance(self, request, context):
        return beexar.BalanceResult(Money(self.funds))

    def finish(self, request, context):
        self.finished.append(request.round_id)
        return beexar.FinishResult(Money(self.funds))

    def bet_win(self, request, context):
        [asked] = request.transactions
        if (id := asked.id_provider) not in self.told:
            change = Decimal(str(asked.amount)) * (-1 if asked.type == "bet" else 1)
            if id in self.dead:
                raise WalletError.already_rolled_back()
            if asked.type == "bet" and self.funds + change < 0:
                raise WalletError.insufficient_funds(Money(self.funds))
            self.moves[id] = change
            self.apply(id, change)
        own_id, funds = self.told[id]
        return beexar.BetWinResult("round", Money(funds), [beexar.BetWinTransactionResult(id, own_id)])

    def rollback(self, request, context):
        [asked] = request.transactions
        if (id := asked.id_provider) not in self.told:
            self.dead.add(asked.original_id_provider)
            self.apply(id, self.reversal(asked.original_id_provider))
        own_id, funds = self.told[id]
        return beexar.RollbackResult(Money(funds), "round", [beexar.RollbackTransactionResult(id, own_id)])

    def reversal(self, id):
        return -self.moves.pop(id, 0)

    def apply(self, id, change):
        self.funds += change
        self.told[id] = (f"own-{len(self.told)}" if change else "", self.funds)


class BooksOfTheSdksExample(Books):
    """It undoes a transaction for each rollback that names it, and takes no balance below zero."""

    def reversal(self, id):
        return max(-self.moves.get(id, 0), -self.funds)


class SdkWallet(HttpServer):
    def __init__(self, secret, books=Books):
        self.books, self.heard, self.answers_to_lose = books(), [], 0
        self.trust(secret)
        application = web.Application()
        application.router.add_post("/wallet/{path}", self._handle)
        super().__init__(application)

    def trust(self, secret):
        self._server = beexar.WalletServer(self.books, secret)

    async def _handle(self, request):
        path = request.match_info["path"]
        answer = self._server.dispatch(f"/{path}", await request.read(), request.headers.get(beexar.SIGNATURE_HEADER))
        self.heard.append(path)
        if self.answers_to_lose:
            self.answers_to_lose -= 1
            request.transport.abort()
        return web.Response(status=answer.status, body=answer.body, headers=answer.headers)
