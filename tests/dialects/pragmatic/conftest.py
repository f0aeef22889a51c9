import pytest


@pytest.fixture
def provider_dialect():
    return "pragmatic"


@pytest.fixture
def api(world, seat):
    """It comes after the seat, whose launch it does not see."""
    from tests.dialects.pragmatic.studio import StudioApi  # Django is not set up when this file is read.

    with StudioApi() as api:
        games = [{"code": code, "free_rounds": True} for code in ("gold-reels", "silver-reels")]
        world.configure("spinworks", api_url=api.url, games=games)
        yield api
