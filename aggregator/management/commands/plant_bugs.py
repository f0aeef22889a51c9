from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Plants bugs one at a time, and sees that the simulator or the chaos run catches each."
    module = "tests.chaos.planted"
