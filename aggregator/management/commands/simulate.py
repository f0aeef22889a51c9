from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Plays seeded histories of faults through the ledger and settlement."
    module = "tests.chaos.simulator"
