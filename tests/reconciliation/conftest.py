import pytest
from django.core.management import CommandError


@pytest.fixture
def refusal(finance):
    def refusal(statement, *options):
        with pytest.raises(CommandError) as refused:
            finance.reconcile(statement, "--provider=spinworks", *options)
        assert refused.value.returncode == 2
        return str(refused.value).partition(": ")[2]

    return refusal
