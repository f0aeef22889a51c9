"""For finance: the report on a period, the matching of another party's statement, and how closed months are cut."""
