"""Keeps the recorder's failures out of the user's program."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from tallymark.errors import TallymarkError

log = logging.getLogger("tallymark.recorder")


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
