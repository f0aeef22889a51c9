"""Taking exchange rates in: from a file, from a form, and from the daily fetch. `exchange.py` converts with them."""
