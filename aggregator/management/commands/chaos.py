from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Runs the real system under traffic and faults, and compares three sets of books."
    module = "tests.chaos.storm"
