"""For finance: the report on a period, and the matching of another party's statement. Both only read the ledger."""
