"""The settings for calls to partners, as a command reads them from its environment."""

import pytest

from tests.support.certificates import Authority
from tests.support.commands import croupier
from tests.support.gateways import PROXY_LOGIN, proxy_to, tls_in_front_of
from tests.support.wallet import ScriptedWallet


def test_certify_wallet_uses_the_proxy_the_ca_and_the_client_certificate(tmp_path):
    authority, asked = Authority(tmp_path), []
    context, ours = authority.server_context("localhost", needs_client_certificate=True), authority.issue("croupier")

    with (
        ScriptedWallet("lucky-secret") as wallet,
        tls_in_front_of(wallet.url, context) as url,
        proxy_to(url, asked) as proxy,
    ):
        result = croupier(
            *("certify-wallet", f"--url={url}/wallet", "--operator=lucky", "--secret=lucky-secret"),
            *("--player=ann", "--currency=EUR", "--only=signatures"),
            cwd=tmp_path,
            CROUPIER_OUTBOUND_PROXY=f"http://{PROXY_LOGIN}@{proxy}",
            CROUPIER_OUTBOUND_CA_FILE=str(authority.file),
            CROUPIER_OUTBOUND_CERT_FILE=str(ours.certificate),
            CROUPIER_OUTBOUND_KEY_FILE=str(ours.key),
        )

    assert (result.returncode, set(asked)) == (0, {"CONNECT"}), result.stdout + result.stderr


@pytest.mark.parametrize("setting", ["CROUPIER_OUTBOUND_PROXY", "CROUPIER_OUTBOUND_CA_FILE"])
def test_a_bad_setting_ends_in_one_clear_line(tmp_path, setting):
    result = croupier("worker", cwd=tmp_path, **{setting: "hunter2"})

    [line] = result.stderr.splitlines()
    assert (result.returncode, setting in line, "hunter2" in line) == (1, True, False), line
