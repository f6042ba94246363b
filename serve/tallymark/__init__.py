"""Tallymark: the analytics layer for teams that run AI agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tallymark.answering.insights import compute_insights
    from tallymark.client import Client

__version__ = "0.3.0"
__all__ = ["Client", "compute_insights"]

_MODULES = {"Client": "tallymark.client", "compute_insights": "tallymark.answering.insights"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the recorder loads no database driver.
    if name in _MODULES:
        return getattr(import_module(_MODULES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
