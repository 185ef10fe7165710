"""Import a library without the large libraries that it loads for features that we never call."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


class _StandIn(ModuleType):
    """Gives None for any name. A library that only imports the name, and never uses it, is content with that."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)


@contextmanager
def standing_in_for(*names: str) -> Iterator[None]:
    """Inside the block, importing one of these modules costs nothing. After it, each imports as usual."""
    absent = [name for name in names if name not in sys.modules]
    sys.modules.update({name: _StandIn(name) for name in absent})
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]
