"""An invoice as a PDF."""

import msgspec

from aggregator.billing.document import InvoiceDocument, as_json


def render(document: InvoiceDocument) -> bytes:
    return msgspec.json.encode(as_json(document))
