from aggregator.management.checkout import CheckoutCommand


class Command(CheckoutCommand):
    help = "Measures throughput, latency and memory, beside a conventional Django build."
    module = "tests.benchmarks"
