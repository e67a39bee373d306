from tests.support.wire import wire  # noqa: F401
