"""Uvicorn, which by itself would keep a connection for ever that sends no request or reads no answer."""

from typing import Any

import uvicorn

STALLED_SECONDS = 30
_TICKS_A_SECOND = 10


class HttpServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._progress: dict[Any, tuple[object, int]] = {}

    async def on_tick(self, counter: int) -> bool:
        if counter % (STALLED_SECONDS * _TICKS_A_SECOND) == 0:
            self._end_stalled_connections()
        return await super().on_tick(counter)

    def _end_stalled_connections(self) -> None:
        """Those that wait on their client, and are where they were at the last look."""
        before, self._progress = self._progress, {}
        connection: Any
        for connection in list(self.server_state.connections):
            request, unsent = connection.cycle, connection.transport.get_write_buffer_size()
            if request is None or request.response_complete or unsent:
                self._progress[connection] = (request, unsent)
                if before.get(connection) == (request, unsent):
                    connection.transport.abort()
