"""How the recorder gets into the user's program, and keeps its own failures out of it."""

import functools
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tallymark.errors import TallymarkError

log = logging.getLogger("tallymark.recorder")


def wrapping(owner: object, name: str) -> Callable[[Callable[..., Any]], None]:
    """The decorated function takes the place of this one, and is given it as its first argument."""
    original = getattr(owner, name)
    return lambda wrapper: setattr(owner, name, functools.wraps(original)(lambda *a, **k: wrapper(original, *a, **k)))


def describe(error: BaseException) -> str:
    """Only messages known to hold no prompt or token are shown."""
    return str(error) if isinstance(error, TallymarkError | OSError | ImportError) else type(error).__name__


@contextmanager
def logged(consequence: str) -> Iterator[None]:
    """An exception in the block becomes a warning."""
    try:
        yield
    except Exception as error:
        log.warning("Tallymark: %s: %s", consequence, describe(error))
