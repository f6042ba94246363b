"""Tallymark: the analytics layer for teams that run AI agents."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tallymark.answering.insights import compute_insights

__all__ = ["compute_insights"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the recorder loads no database driver.
    if name == "compute_insights":
        from tallymark.answering.insights import compute_insights

        return compute_insights
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
