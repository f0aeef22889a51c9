"""Month end: exchange rates, daily totals, closing a month, and invoices. Start reading at `arithmetic.py`."""
