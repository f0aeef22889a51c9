from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Feeds mangled input to each parser, under a cap on memory and time."
    module = "tests.chaos.fuzz"
