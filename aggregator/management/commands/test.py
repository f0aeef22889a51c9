from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Runs the tests, on a throw-away PostgreSQL and Valkey. --all adds the slow ones. Options go to pytest."
    module = "pytest"
