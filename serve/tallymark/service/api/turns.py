"""Sharing a few places among workspaces, so that none can take them all."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from tallymark.errors import UnavailableError


class Turns:
    """Any workspace may fill the `shared` places. The `spare` ones are for workspaces that hold none.

    A free place goes to the waiting workspace that holds the fewest, and within a workspace to the earliest request.
    """

    def __init__(self, *, shared: int, spare: float, longest_wait_seconds: float) -> None:
        self._shared, self._all, self._longest_wait = shared, shared + spare, longest_wait_seconds
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Event]] = {}

    @asynccontextmanager
    async def turn(self, workspace: str) -> AsyncIterator[None]:
        self._waiting.setdefault(workspace, deque()).append(granted := asyncio.Event())
        self._grant()
        try:
            if not granted.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._longest_wait):
                        await granted.wait()
            if not granted.is_set():
                raise UnavailableError(f"the workspace is busy: this request waited {self._longest_wait:g} s")
            yield
        finally:
            if granted.is_set():
                self._held -= Counter([workspace])
            else:
                self._waiting[workspace].remove(granted)
            # The workspace that just had its turn comes after its equals.
            if queue := self._waiting.pop(workspace, None):
                self._waiting[workspace] = queue
            self._grant()

    def _grant(self) -> None:
        while ready := [each for each, queue in self._waiting.items() if queue and self._has_room(each)]:
            chosen = min(ready, key=self._held.__getitem__)
            self._held[chosen] += 1
            self._waiting[chosen].popleft().set()

    def _has_room(self, workspace: str) -> bool:
        return self._held.total() < (self._shared if workspace in self._held else self._all)
