"""What the check of a batch needs to know of its streams, read in three statements."""

from collections import defaultdict
from typing import Any

from django.db.models import Q

from ingest import streams
from ingest.models import Event, Source, Stream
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
    for id, seq, content in _stored(seqs, "seq__in").values_list("stream", "seq", "content"):
        by_id[id].contents[seq] = content
    later = _stored(rounds, "round_key__in").exclude(type="round.open")
    for id, key, position, card, rev in later.values_list("stream", "round_key", "position", "card", "rev").distinct():
        by_id[id].past_betting.add(key)
        if card is not None:
            by_id[id].cards[key].add((position, card))
        if rev is not None:
            by_id[id].revs[key].add(rev)
    return states


def _stored(wanted: dict[Stream, set[Any]], lookup: str) -> Any:
    conditions = [Q(stream=stream, **{lookup: values}) for stream, values in wanted.items()]
    return Event.objects.filter(Q(*conditions, _connector=Q.OR)) if conditions else Event.objects.none()
