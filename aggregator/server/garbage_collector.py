import gc

ALLOCATIONS_PER_RUN = 50_000


def tune() -> None:
    """For a process that calls wallets, once it has started.

    By default the collector runs every 700 allocations, and so walks each call in flight many times over.
    """
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_RUN)
