"""Sharing a few places among workspaces, so that none can take them all."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tallymark.errors import UnavailableError


class Turns:
    """Any workspace may fill the `shared` places. The `spare` ones are for workspaces that hold none.

    A free place goes to the waiting workspace that holds the fewest, and within a workspace to the earliest request.
    """

    def __init__(self, *, shared: int, spare: float, longest_wait_seconds: float) -> None:
        self._shared, self._all, self._longest_wait = shared, shared + spare, longest_wait_seconds
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def turn(self, workspace: str) -> AsyncIterator[None]:
        if self._has_room(workspace):
            self._held[workspace] += 1
        else:
            await self._wait(workspace)
        try:
            yield
        finally:
            self._release(workspace)

    def _has_room(self, workspace: str) -> bool:
        return self._held.total() < (self._shared if workspace in self._held else self._all)

    async def _wait(self, workspace: str) -> None:
        granted = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(workspace, deque()).append(granted)
        try:
            await asyncio.wait([granted], timeout=self._longest_wait)
            if not granted.done():
                raise UnavailableError(f"the workspace is busy: this request waited {self._longest_wait:g} s")
        except BaseException:
            if granted.done():
                self._release(workspace)
            else:
                self._waiting[workspace].remove(granted)
                if not self._waiting[workspace]:
                    del self._waiting[workspace]
            raise

    def _release(self, workspace: str) -> None:
        self._held -= Counter([workspace])
        # The workspace that just had its turn comes after its equals.
        if workspace in self._waiting:
            self._waiting[workspace] = self._waiting.pop(workspace)
        while ready := list(filter(self._has_room, self._waiting)):
            chosen = min(ready, key=self._held.__getitem__)
            self._held[chosen] += 1
            self._waiting[chosen].popleft().set_result(None)
            if not self._waiting[chosen]:
                del self._waiting[chosen]
