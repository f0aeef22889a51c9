import io
from tempfile import TemporaryFile

import pytest
from django.core.management import CommandError, call_command
from django.test import override_settings

from wallet.errors import Code, Refusal


@pytest.fixture
def no_child(monkeypatch):
    """The child's work is done in the web process, which is quicker and has the test's clock. No relay runs."""

    def output_of(command, hung_up):
        output = io.TextIOWrapper(TemporaryFile())  # noqa: SIM115
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("sys.stdout", output)
            try:
                call_command(*command)
            except CommandError as error:
                output.close()
                raise Refusal(Code.UNAVAILABLE, str(error)) from None
        return output.detach()

    monkeypatch.setattr("aggregator.client_api.players.output_of", output_of)
    with override_settings(CROUPIER_STREAM=False):
        yield


@pytest.fixture
def erase(operator, no_child):
    """Ends the player's sessions first, and returns the pseudonym."""

    def erase(name="ann"):
        operator.post("/api/v1/sessions/end", {"player": name})
        reply = operator.post("/api/v1/players/erase", {"player": name})
        assert reply.status == 200, reply
        return reply["pseudonym"]

    return erase
