"""The back office's records of a player: the audit log, proposals, notes on table rounds, and forms that were sent.

What staff wrote about one of the player's own rounds goes whole. Elsewhere, only the name, tokens and addresses go.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs, urlsplit

import msgspec
from django.db import connection, transaction
from django.db.models import Q, QuerySet

from aggregator.backoffice.models import AuditEntry, Proposal, Submission
from aggregator.erasure.mentions import REMOVED, Mentions
from settlement.models import Bet, Note
from wallet import names
from wallet.erasure import Identifiers
from wallet.models import Erasure, Player, Round

# A request that read the name before the erasure has written it by then. A later entry is about a new player.
STRAGGLERS_WITHIN = timedelta(seconds=30)

_BY_API = r"(, by the API of \S+)?"
# By action: what comes before and after the name, in an entry that Croupier worded.
_WORDINGS = {
    "blocked": (r"Player ", rf"(, until [\d: -]+\S*)?{_BY_API}"),
    "unblocked": (r"Player ", _BY_API),
    "ended sessions": (r"[\d,]+ of player ", _BY_API),
    "granted": (r".*? to ", r", as .*"),
    "cancelled a grant": (r".*, of ", _BY_API),
}
_REMEDIES = ("reissued", "released", "settled outside")  # The operation, a colon, and the reason.
_TYPED = (
    Q(action__in=["noted", "raised a dispute", "upheld", "closed", "asked for", *_REMEDIES])
    | Q(action__startswith="replied to")
    | (Q(proposal__isnull=False) & ~Q(action="issued"))
)


@dataclass
class Rounds:
    """The ids of a player's rounds, and of the table rounds in which they bet, as text."""

    own: set[str] = field(default_factory=set)
    of_tables: set[str] = field(default_factory=set)

    def add_from_ledger(self, operator_id: int, name: str) -> None:
        rounds = Round.objects.filter(operator=operator_id, player=name)
        self.own.update(map(str, rounds.values_list("id", flat=True).iterator()))
        bets = Bet.objects.filter(transaction__round__in=rounds)
        self.of_tables.update(map(str, bets.values_list("round", flat=True).iterator()))


def entries_naming(operator_id: int, name: str) -> Iterator[tuple[AuditEntry, re.Match[str]]]:
    """Those that Croupier worded. The match's group `name` says where it is."""
    entries = AuditEntry.objects.filter(operator=operator_id, action__in=_WORDINGS, text__contains=name)
    for entry in entries.order_by("id").iterator():
        before, after = _WORDINGS[entry.action]
        if found := re.fullmatch(f"{before}(?P<name>{re.escape(name)}){after}", entry.text):
            yield entry, found


def erase(erasure: Erasure, identifiers: Identifiers, rounds: Rounds) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        # If another erasure, or an approval, changes one of these rows meanwhile, this fails and is tried again.
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        rewording = _Rewording(erasure, identifiers, rounds)
        proposals = list(rewording.proposals())
        changes = dict(rewording.entries()), proposals, dict(rewording.notes())
        encoded = (msgspec.json.encode(each).decode() for each in changes)
        cursor.execute("SELECT erase_from_records(%s, %s, %s, %s)", [erasure.id, *encoded])
    _forget_submissions(erasure, identifiers.name)


class _Rewording:
    """Each method yields only what changes. Run again on its own result, it yields nothing."""

    def __init__(self, erasure: Erasure, identifiers: Identifiers, rounds: Rounds) -> None:
        self._operator_id, self._name, self._rounds = erasure.operator_id, identifiers.name, rounds
        self._pseudonym = names.pseudonym(erasure.player_id) if erasure.player_id else REMOVED
        self._until = erasure.began_at + STRAGGLERS_WITHIN
        longer = Player.objects.filter(operator=erasure.operator_id, name__contains=self._name, name__regex=r"[^\w-]")
        self._mentions = Mentions(identifiers, set(longer.values_list("name", flat=True)) - {self._name})
        # The platform's own notes may mean a namesake. Or the name never played, and may be any word.
        namesakes = Player.objects.filter(name=self._name).exclude(operator=erasure.operator_id)
        self._may_mean_other = erasure.player_id is None or namesakes.exists()
        self._titles: dict[object, tuple[str, str, bool]] = {}  # by proposal: old, new, and whether it is all theirs

    def proposals(self) -> Iterator[dict[str, Any]]:
        columns = ("id", "title", "reason", "outcome", "preview", "arguments")
        for proposal in self._in_reach(Proposal.objects.all()).iterator(20):
            old = {name: getattr(proposal, name) for name in columns}
            lines = proposal.preview.get("lines", [])
            own = [line["round_id"] in self._rounds.own for line in lines]
            is_all_theirs = any(own) and all(own) and not proposal.table_round_id
            new = old.copy()
            if any(own):
                renamed = (
                    line | {"player": self._pseudonym} if is_own else line
                    for line, is_own in zip(lines, own, strict=True)
                )
                new["preview"] = proposal.preview | {"lines": list(renamed)}
            if is_all_theirs:
                new["title"] = _renamed(proposal.title, self._name, self._pseudonym)
                new["reason"], new["outcome"] = REMOVED, proposal.outcome and REMOVED
            elif any(own) or self._may_be_about_them(proposal.operator_id, proposal.table_round_id):
                new["reason"], new["outcome"] = map(self._mentions.removed_from, (proposal.reason, proposal.outcome))
                if reply := proposal.arguments.get("reply"):
                    text = self._mentions.removed_from(reply["text"])
                    new["arguments"] = proposal.arguments | {"reply": reply | {"text": text}}
            else:
                continue
            self._titles[proposal.id] = proposal.title, new["title"], is_all_theirs
            if new != old:
                yield new

    def entries(self) -> Iterator[tuple[int, str]]:
        """After `proposals`."""
        for entry, found in entries_naming(self._operator_id, self._name):
            if entry.at <= self._until:
                yield entry.id, entry.text[: found.start("name")] + self._pseudonym + entry.text[found.end("name") :]
        for entry in self._in_reach(AuditEntry.objects.filter(_TYPED)).iterator():
            if (text := self._typed(entry)) != entry.text:
                yield entry.id, text

    def notes(self) -> Iterator[tuple[int, str]]:
        for note in Note.objects.filter(code=Note.Code.DECIDED_BY_STAFF).iterator():
            verb, colon, reason = note.text.partition(": ")
            if self._may_be_about_them(None, note.round_id) and (left := self._mentions.removed_from(reason)) != reason:
                yield note.id, verb + colon + left

    def _typed(self, entry: AuditEntry) -> str:
        if entry.proposal_id:
            if entry.proposal_id not in self._titles:
                return entry.text
            old_title, title, is_theirs = self._titles[entry.proposal_id]
            said = entry.text.removeprefix(f"{old_title}.")
            lead = f"{title}." if said != entry.text else ""
            return lead + (said and f" {REMOVED}" if is_theirs else self._mentions.removed_from(said))
        operation, colon, said = entry.text.partition(": ") if entry.action in _REMEDIES else ("", "", entry.text)
        if str(entry.round_id) in self._rounds.own:
            said = said and REMOVED
        elif entry.at <= self._until and self._may_be_about_them(entry.operator_id, entry.table_round_id):
            said = self._mentions.removed_from(said)
        return operation + colon + said

    def _in_reach(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Another operator's records are about its own players."""
        return rows.filter(Q(operator=self._operator_id) | Q(operator=None))

    def _may_be_about_them(self, operator_id: int | None, table_round_id: object) -> bool:
        return operator_id is not None or str(table_round_id) in self._rounds.of_tables or not self._may_mean_other


def _renamed(title: str, name: str, pseudonym: str) -> str:
    """As in "Refund round r1 of ann", and "Mark a win of ann as settled outside"."""
    ending = rf" of {re.escape(name)}( as settled outside| as paid by the wallet|)\Z"
    return re.sub(ending, lambda found: f" of {pseudonym}{found[1]}", title)


@transaction.atomic
def _forget_submissions(erasure: Erasure, name: str) -> None:
    """An answer is kept for a double click, and may be any page. The address of a player's page has the name."""
    sent = Submission.objects.filter(received_at__lte=erasure.began_at + STRAGGLERS_WITHIN)
    sent.filter(answered_at__isnull=False, is_erased=False).update(answer={}, is_erased=True)
    code = erasure.operator.code
    for digest, location in sent.filter(location__contains="?").values_list("digest", "location"):
        query = parse_qs(urlsplit(location).query)
        if query.pop("operator", [code]) == [code] and [name] in query.values():
            Submission.objects.filter(digest=digest).update(location="")
