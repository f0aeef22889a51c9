from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Measures confirmed bets a second beside a conventional Django build."
    module = "tests.benchmarks"
