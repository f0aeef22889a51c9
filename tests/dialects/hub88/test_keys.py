import textwrap

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from aggregator.backoffice.models import AuditEntry
from aggregator.provisioning import file
from aggregator.provisioning.problems import BadFile
from aggregator.provisioning.store import store
from tests.support.hub88 import Hub88Seat, KeyPair, key_of
from wallet.auth import keys
from wallet.configuration import configuration
from wallet.models import Operator, Provider

PEM = serialization.Encoding.PEM
OPERATOR = {
    "code": "o",
    "secrets": ["s"],
    "wallet_url": "http://127.0.0.1:1",
    "currencies": ["EUR"],
    "dialect": "hub88",
}
PROVIDER = {"code": "p", "dialect": "hub88"}


def problem(section, party):
    with pytest.raises(BadFile) as caught:
        file.checked({section: [party]})
    return str(caught.value)


def test_a_key_reads_the_same_however_it_was_pasted(monkeypatch):
    pair = key_of("croupier")
    traditional = pair.key.public_key().public_bytes(PEM, serialization.PublicFormat.PKCS1).decode()
    monkeypatch.setenv("A_KEY", pair.public)
    pasted = [pair.public.replace("\n", "\r\n"), textwrap.indent(pair.public, "    "), f"\ufeff{pair.public.strip()}"]

    for text in (*pasted, traditional, "env:A_KEY", f"Our key:\n\n{pair.public}\nRegards"):
        assert file.checked({"providers": [PROVIDER | {"public_key": text}]}).providers[0].public_key == pair.public


def test_a_wrong_or_malformed_key_gets_one_clear_message_that_does_not_quote_it():
    pair, curve = key_of("croupier"), ec.generate_private_key(ec.SECP256R1()).public_key()
    locked = pair.key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"x"))
    public = {
        pair.private: "is a private key",
        pair.public[:200]: "is not a well-formed PEM key",
        pair.public.replace("\n", "\\n"): "is not a well-formed PEM key",
        "keys/public.pem": "must be the text of a PEM file",
        curve.public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode(): "must be an RSA key",
        KeyPair(1024).public: "has 1024 bits",
        pair.public * 9: "holds 9 keys",
        "env:NOT_SET": "the environment variable 'NOT_SET' is not set",
    }
    private = {
        pair.public: "holds a public key",
        locked.decode(): "has a passphrase",
        pair.private[:300] + "\ud800" + pair.private[300:]: "is not a well-formed PEM key",
    }
    for section, party, key, causes in (
        ("providers", PROVIDER, "public_key", public),
        ("operators", OPERATOR, "private_key", private),
    ):
        for text, cause in causes.items():
            message = problem(section, party | {key: text})

            assert message.startswith(f"{section}[0].{key}: {cause}"), message
            assert "MII" not in message


def test_each_dialect_asks_for_its_own_credentials_and_no_others():
    public, private = {"public_key": key_of("croupier").public}, {"private_key": key_of("croupier").private}
    native = {"dialect": "native", "secrets": ["s"]}

    assert problem("providers", PROVIDER) == "providers[0].public_key: is required by the hub88 dialect"
    assert problem("operators", OPERATOR) == "operators[0].private_key: is required by the hub88 dialect"
    assert problem("providers", {"code": "p"}) == "providers[0].secrets: is required by the native dialect"
    assert "public_key: is only for the hub88 dialect" in problem("providers", PROVIDER | public | native)
    assert "private_key: is only for the hub88 dialect" in problem("operators", OPERATOR | private | native)
    assert "private_key: is required, to sign" in problem("providers", PROVIDER | public | {"game_url": "http://x"})


def test_a_private_key_is_stored_encrypted_and_provisioning_it_again_changes_nothing(database):
    plan = file.checked({"operators": [OPERATOR | {"private_key": key_of("croupier").private}]})
    store(plan)

    assert store(plan).unchanged == 1
    assert "PRIVATE" not in Operator.objects.extra(select={"raw": "private_key"}).values_list("raw", flat=True).get()


def test_staff_move_a_provider_and_an_operator_to_the_dialect(world, office):
    clerk, pasted = office.clerk("admin"), key_of("spinworks").public.replace("\n", "\r\n")
    provider, operator = clerk.get("providers/").click("spinworks"), clerk.get("operators/").click("royal")

    assert "Is required by the hub88 dialect" in provider.submit("Save", dialect="hub88").text
    provider.submit("Save", dialect="hub88", public_key=pasted).submit("Save", name="Spin")
    saved = operator.submit("Save", dialect="hub88")
    shown = saved.html.select_one("pre").text
    configuration.reload()

    assert Hub88Seat(**vars(world.seat())).bet().status == 200
    assert shown == keys.public_half(Operator.objects.get(code="royal").private_key)
    assert saved.submit("Save", name="Royal").html.select_one("pre").text == shown
    assert "PRIVATE" not in saved.markup
    assert ["PUBLIC KEY" in entry.text for entry in AuditEntry.objects.filter(text__contains="spinworks")].count(
        True
    ) == 1


def test_the_back_office_never_shows_a_private_key_or_leaves_a_provider_with_no_way_to_sign(world, office):
    world.configure("spinworks", dialect="hub88", public_key=key_of("spinworks").public, secrets=[])
    page = office.clerk("admin").get("providers/").click("spinworks")

    refused = page.submit("Save", public_key=key_of("spinworks").private)
    moved = page.submit("Save", dialect="native", public_key="")

    assert ("Is a private key" in refused.text, "MII" in refused.markup) == (True, False)
    assert Provider.objects.get(code="spinworks").secrets[0] in moved.text
