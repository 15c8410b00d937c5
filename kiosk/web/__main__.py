"""`python -m kiosk.web`. The kiosk's first line says where to listen."""

import asyncio
import json
import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from hardware.watchdog import notify
from kiosk.web.guards import Guards
from kiosk.web.kiosk_link import KioskLink
from kiosk.web.limits import HEARTBEAT_SECONDS, HOTSPOT_ADDRESS
from kiosk.web.routes import application

_MOST_CONNECTIONS, _MOST_FAULT_LETTERS = 200, 4000
_NOT_FOR_PHONES = ("docker", "br-", "veth", "virbr", "tun", "utun", "wg", "tailscale")


class _KioskLog(logging.Handler):
    """This process cannot open kiosk.log, so the kiosk writes there for it."""

    def __init__(self, kiosk: KioskLink) -> None:
        super().__init__()
        self._kiosk = kiosk

    def emit(self, record: logging.LogRecord) -> None:
        self._kiosk.tell("fault", text=self.format(record)[-_MOST_FAULT_LETTERS:])


def address_for(mode: str) -> str | None:
    """On the pub's network, it is this machine's first private address."""
    if mode == "local":
        return "127.0.0.1"
    adapters = (each for each in ifaddr.get_adapters() if not each.name.startswith(_NOT_FOR_PHONES))
    own = [IPv4Address(ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]
    usable = [str(ip) for ip in own if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    wanted = (one for one in usable if (one == HOTSPOT_ADDRESS) == (mode == "hotspot"))
    return next(wanted, None)


async def _serve(kiosk: KioskLink, listener: socket.socket, mode: str) -> None:
    """Until the address changes. The kiosk then starts a new server."""
    address, port = listener.getsockname()
    names = address, *["localhost"] * (mode == "local")
    hosts = {f"{name}:{port}".removesuffix(":80") for name in names}
    config = uvicorn.Config(
        Guards(application(kiosk), hosts),
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    serving = asyncio.create_task(uvicorn.Server(config).serve([listener]))
    while not serving.done() and address_for(mode) == address:
        notify("WATCHDOG=1")
        kiosk.tell("listening", address=f"http://{address}:{port}")
        await asyncio.wait([serving], timeout=HEARTBEAT_SECONDS)


async def _run() -> None:
    wanted = json.loads(sys.stdin.buffer.readline())
    kiosk = KioskLink(sys.stdin.buffer, sys.stdout.buffer)
    logging.basicConfig(handlers=[_KioskLog(kiosk)], level=logging.ERROR)
    sys.excepthook = lambda *fault: logging.error("it has stopped", exc_info=fault)
    while True:
        notify("WATCHDOG=1")
        try:
            if address := address_for(wanted["mode"]):
                listener = socket.create_server((address, wanted["port"]))
                break
            kiosk.tell("waiting", cause="no-network")
        except OSError:
            kiosk.tell("waiting", cause="port-taken")
        await asyncio.sleep(HEARTBEAT_SECONDS)
    await _serve(kiosk, listener, wanted["mode"])
    os._exit(0)  # a thread is still reading from the kiosk


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the kiosk's to act on
    with suppress(AttributeError, OSError):  # so that a flood of requests gives way to play
        os.nice(5)
    asyncio.run(_run())
