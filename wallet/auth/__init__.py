"""Who is calling: signatures, RSA keys, nonces and allowed addresses."""
