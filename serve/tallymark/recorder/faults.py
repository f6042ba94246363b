"""Keeps the recorder's failures out of the user's program."""

import logging
from types import TracebackType

from tallymark.errors import TallymarkError

log = logging.getLogger("tallymark.recorder")


def describe(error: BaseException) -> str:
    """Only messages known to hold no prompt or token are shown."""
    if isinstance(error, TallymarkError | OSError | ImportError):
        return str(error)
    return type(error).__name__


class logged:
    """A `with` block whose exception becomes a warning."""

    def __init__(self, consequence: str) -> None:
        self._consequence = consequence

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if not isinstance(error, Exception):
            return False
        log.warning("Tallymark: %s: %s", self._consequence, describe(error))
        return True
