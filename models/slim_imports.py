"""Import a library without the large libraries that it loads for features that we never call."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec
from types import ModuleType


class _StandIn(ModuleType):
    """Gives itself for any name. A library that only mentions the name, and never calls it, is content with that."""

    def __getattr__(self, name: str) -> ModuleType:
        if name.startswith("__"):
            raise AttributeError(name)
        return self


@contextmanager
def standing_in_for(*names: str) -> Iterator[None]:
    """Inside the block, importing one of these modules costs nothing. After it, each imports as usual."""
    absent = [name for name in names if name not in sys.modules]
    sys.modules.update({name: _StandIn(name) for name in absent})
    # `import a.b` also makes b an attribute of a.
    places = [
        (package, module) for package, _, module in (name.rpartition(".") for name in absent) if package in sys.modules
    ]
    for package, module in places:
        setattr(sys.modules[package], module, sys.modules[f"{package}.{module}"])
    try:
        yield
    finally:
        for package, module in places:
            delattr(sys.modules[package], module)
        for name in absent:
            del sys.modules[name]


@contextmanager
def doing_without(name: str) -> Iterator[None]:
    """Inside the block this module seems not to be installed, unless it is loaded already."""
    if name in sys.modules:
        yield
        return
    sys.modules[name] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[name]


@contextmanager
def skipping_init_of(package: str, *subpackages: str) -> Iterator[None]:
    """Inside the block, a module of these packages is imported without the `__init__.py` that loads all the others.

    After it Python forgets the package, so that a later import gets the whole of it.
    """
    if package in sys.modules:
        yield
        return
    try:
        for name in (package, *subpackages):
            if not (spec := find_spec(name)):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            sys.modules[name] = module_from_spec(spec)
        yield
    finally:
        for name in list(sys.modules):
            if name.partition(".")[0] == package:
                del sys.modules[name]
