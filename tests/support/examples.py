from hypothesis import settings


def examples(with_all):
    """How many a property test tries. Without --all, it tries three in ten."""
    return with_all * settings.default.max_examples // 100
