"""The pytest fixture."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack

import pytest

from mcp_rig.rig import Start, start

_RIGS = pytest.StashKey[ExitStack]()


@pytest.fixture
def start_rig(request: pytest.FixtureRequest) -> Iterator[Start]:
    """Starts a case, and returns when its client is ready. It is judged when the test ends, at the latest."""
    with ExitStack() as rigs:
        request.node.stash[_RIGS] = rigs
        yield lambda case, **options: rigs.enter_context(start(case, **options))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    """Judges here, since a test whose fixture fails in its teardown is reported as passed."""
    __tracebackhide__ = True
    with item.stash.get(_RIGS, ExitStack()):
        result = yield
    return result
