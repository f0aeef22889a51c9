"""What the check of a batch needs to know of its streams. It never needs the archive's files."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from ingest import streams
from ingest.models import ArchivedEvents, ArchivedRound, Event, Source, Stream
from ingest.verdicts import StreamState, id_in, seq_of, table_of

_NEED_HISTORY = ("round.open", "round.result", "round.correct")


def load(source: Source, documents: list[Any]) -> dict[str, StreamState]:
    found = streams.find(source, set(filter(None, map(table_of, documents))))
    states = {name: StreamState(name, stream, stream.last_seq) for name, stream in found.items()}
    seqs, rounds = defaultdict(set), defaultdict(set)
    for document in documents:
        stream, seq = found.get(table_of(document) or ""), seq_of(document)
        if stream and seq:
            if seq <= stream.last_seq:
                seqs[stream].add(seq)
            elif document.get("type") in _NEED_HISTORY and (key := id_in(document, "roundKey")):
                rounds[stream].add(key)
    by_id = {stream.pk: states[name] for name, stream in found.items()}
    for id, seq, content in _stored(Event, seqs, "seq__in").values_list("stream", "seq", "content"):
        by_id[id].contents[seq] = content
    later = _stored(Event, rounds, "round_key__in").exclude(type="round.open")
    for id, key, position, card, rev in later.values_list("stream", "round_key", "position", "card", "rev").distinct():
        by_id[id].past_betting.add(key)
        if card is not None:
            by_id[id].cards[key].add((position, card))
        if rev is not None:
            by_id[id].revs[key].add(rev)
    # These come second. An event that is archived meanwhile is then seen twice, and never missed.
    _add_archived(by_id, seqs, rounds)
    return states


def _add_archived(states: dict[int, StreamState], seqs: dict[Stream, set[int]], rounds: dict[Stream, set[str]]) -> None:
    size, pages = ArchivedEvents.SEQS_PER_PAGE, {}
    for stream, repeated in seqs.items():
        if missing := repeated - states[stream.pk].contents.keys():
            pages[stream] = {seq // size for seq in missing}
    for row in _stored(ArchivedEvents, pages, "page__in"):
        own = (row.page * size + offset for offset in row.offsets)
        states[row.stream_id].archived_hashes.update(zip(own, row.hashes, strict=True))
    for round in _stored(ArchivedRound, rounds, "round_key__in").filter(is_past_betting=True):
        state = states[round.stream_id]
        state.past_betting.add(round.round_key)
        state.cards[round.round_key].update(map(tuple, round.cards))
        state.revs[round.round_key].update(round.revs)


def _stored(model: Any, wanted: dict[Stream, set[Any]], lookup: str) -> Any:
    conditions = [Q(stream=stream, **{lookup: values}) for stream, values in wanted.items()]
    return model.objects.filter(Q(*conditions, _connector=Q.OR)) if conditions else model.objects.none()
