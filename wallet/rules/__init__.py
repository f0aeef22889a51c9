"""The money rules, as pure Python: no database, network or clock.

`decide.decide` applies commands to a `batch.Batch`. The ledger loads the batch, and stores what changed in it.
"""
