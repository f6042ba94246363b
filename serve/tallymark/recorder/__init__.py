"""Records a DSPy program's model calls in Tallymark. Problems are logged, never raised."""

import atexit
import os
from pathlib import Path

from platformdirs import user_state_path

from tallymark.recorder import capture, threads
from tallymark.recorder.faults import logged
from tallymark.recorder.scopes import ActiveScope, Scope, score
from tallymark.recorder.sender import Sender
from tallymark.recorder.service import Service
from tallymark.recorder.spool import Spool

__all__ = ["ActiveScope", "flush", "scope", "score", "start", "stop"]

scope = Scope

_WAIT_SECONDS = 5.0


def start(
    url: str | None = None,
    *,
    token: str | None = None,
    workspace: str | None = None,
    spool_dir: str | os.PathLike[str] | None = None,
) -> bool:
    """Record every DSPy model call of this process from now on. False, with the cause logged, if it cannot."""
    stop()
    with logged("Not recording"):
        service = Service(
            url or os.getenv("TALLYMARK_URL") or "",
            token or os.getenv("TALLYMARK_TOKEN") or "",
            workspace or os.getenv("TALLYMARK_WORKSPACE") or "default",
        )
        root = Path(spool_dir or os.getenv("TALLYMARK_SPOOL_DIR") or user_state_path("tallymark") / "spool")
        capture.install()
        threads.install()
        sender = Sender(service, Spool(root, service.endpoint))
        sender.start()
        capture.sender = sender
        return True
    return False


def flush(timeout: float = _WAIT_SECONDS) -> bool:
    """Send the waiting calls now. False if some still wait, or `timeout` seconds passed."""
    with logged("Could not flush"):
        return capture.sender is None or capture.sender.flush(timeout)
    return False


def stop(timeout: float = _WAIT_SECONDS) -> bool:
    """Flush, and record no more."""
    sent = flush(timeout)
    sender, capture.sender = capture.sender, None
    if sender:
        sender.stop()
    return sent


@atexit.register
def _flush_at_exit() -> None:
    # A forked child that made no call has nothing of its own to wait for.
    if capture.sender and capture.sender.started:
        flush()
