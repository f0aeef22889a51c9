from wallet.auth.credential import Credential


def has_key_pair(dialect):
    return dialect.credential is Credential.KEY_PAIR
