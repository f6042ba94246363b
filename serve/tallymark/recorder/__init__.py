"""Records a DSPy program's model calls in Tallymark. Only `send_evaluation` raises; other problems are logged."""

import atexit
import functools
import os
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_state_path

from tallymark.client import Client
from tallymark.errors import UnavailableError
from tallymark.recorder import capture, evaluations
from tallymark.recorder.evaluations import send_evaluation
from tallymark.recorder.hooks import logged
from tallymark.recorder.scopes import ActiveScope, Scope, follow_into_threads, score
from tallymark.recorder.sender import Sender
from tallymark.recorder.spool import Spool

__all__ = ["ActiveScope", "flush", "scope", "score", "send_evaluation", "start", "stop"]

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
        client = Client(url, workspace=workspace, token=token)
        token = token or os.getenv("TALLYMARK_TOKEN")
        connect = functools.partial(Client, client.url, workspace=client.workspace, token=token)
        endpoint = f"{client.url}/v1/workspaces/{quote(client.workspace, safe='')}/model-calls"
        root = Path(spool_dir or os.getenv("TALLYMARK_SPOOL_DIR") or user_state_path("tallymark") / "spool")
        try:
            capture.install()
            evaluations.install()
        except (ImportError, AttributeError) as error:
            raise UnavailableError(f"DSPy 3.4 or 3.5 is needed ({error})") from error
        follow_into_threads()
        # Now, or the first model call would wait for it to load.
        import_module("genai_prices.data")
        capture.sender = Sender(connect, Spool(root, endpoint))
        capture.sender.start()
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
        sender.report(sent)
    return sent


@atexit.register
def _flush_at_exit() -> None:
    # A forked child that made no call has nothing of its own to wait for.
    if capture.sender and capture.sender.started.locked():
        capture.sender.report(flush())
