"""Tallymark: the analytics layer for teams that run AI agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tallymark.client import Client
    from tallymark.service.answering.reading import compute_insights

__version__ = "0.3.0"
__all__ = ["Client", "compute_insights"]

_MODULES = {"Client": "tallymark.client", "compute_insights": "tallymark.service.answering.reading"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the recorder loads no database driver.
    if name in _MODULES:
        return getattr(import_module(_MODULES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
