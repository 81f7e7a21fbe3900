"""Runs uvicorn without its idle ticking, and with limits on connections."""

import asyncio
import socket
import time
from collections.abc import Callable

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from kiosk.phone import limits
from kiosk.phone.push import Streams
from kiosk.phone.routes import website
from kiosk.table.views import Host


def serve(
    host: Host,
    listener: socket.socket,
    stopped: socket.socket,
    chore: Callable[[], None],
    chore_seconds: float,
) -> None:
    """Serve until `stopped` becomes readable, doing the chore now and then."""
    streams = Streams(host)
    config = uvicorn.Config(
        website(host, streams, time.monotonic),
        http=_LimitedConnection,
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,  # Addresses hold join codes.
        proxy_headers=False,
        h11_max_incomplete_event_size=limits.HEADER_BYTES,
        timeout_graceful_shutdown=1,
    )

    class StillServer(uvicorn.Server):
        async def main_loop(self) -> None:
            """Sleep, where uvicorn's own loop would wake ten times a second."""
            loop = asyncio.get_running_loop()
            stopped.setblocking(False)
            stopping = loop.create_task(loop.sock_recv(stopped, 1))
            while not (await asyncio.wait([stopping], timeout=chore_seconds))[0]:
                chore()
            streams.close()

    StillServer(config).run([listener])


class _LimitedConnection(H11Protocol):
    """Uvicorn alone accepts any number of connections, and waits for ever on one that says nothing."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self._drop_if_still_asking)
        addresses = [
            other.client and other.client[0] for other in self.connections if isinstance(other, H11Protocol)
        ]
        from_here = addresses.count(self.client and self.client[0])
        if len(addresses) > limits.CONNECTIONS or from_here > limits.CONNECTIONS_AN_ADDRESS:
            transport.abort()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self._drop_if_still_asking)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _drop_if_still_asking(self) -> None:
        if self.cycle is None or self.cycle.more_body or self.cycle.response_complete:
            self.transport.abort()
