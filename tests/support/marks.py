"""For a test of something that only the native dialect can say."""

import pytest

native_provider = pytest.mark.dialects(provider="native")
native_wallet = pytest.mark.dialects(wallet="native")
native = pytest.mark.dialects(provider="native", wallet="native")
