"""Where the server listens, and by which names it can be reached."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import psutil

from config.errors import InputError

EVERY_ADDRESS = ("0.0.0.0", "::")
LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Listener:
    host: str
    port: int

    @property
    def address(self) -> str:
        return self.host if ":" in self.host else socket.gethostbyname(self.host)

    def check_free(self) -> None:
        """The web server would share a busy port without a word."""
        if not 0 < self.port < 65536:
            raise InputError(f"{self.port} is not a port. Choose one from 1 to 65535.")
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            socket.create_server((self.address, self.port), family=family).close()
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise InputError(
                f"Cannot listen on {self.host}:{self.port}: {cause}. Try another --port or --host."
            ) from error

    def local_url(self) -> str:
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def shared_urls(self) -> list[str]:
        """What other computers can open, the likeliest first."""
        return [self._url(host) for host in self._shared_hosts()]

    def shared_addresses(self) -> list[str]:
        """Empty only if no other computer can connect: a network may come up after the server has started."""
        if self.host in LOOPBACK:
            return []
        return [self.address, *(_network_addresses() if self.host in EVERY_ADDRESS else [])]

    def host_names(self) -> list[str]:
        if self.host in LOOPBACK:
            return []
        computer = socket.gethostname()
        return [*map(_bracketed, self._shared_hosts()), computer, f"{computer.partition('.')[0]}.local"]

    def _shared_hosts(self) -> list[str]:
        if self.host in EVERY_ADDRESS:
            return _network_addresses()
        return [] if self.host in LOOPBACK else [self.host]

    def _url(self, host: str) -> str:
        return f"http://{_bracketed(host)}:{self.port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _network_addresses() -> list[str]:
    """This computer's addresses. The real network carries more traffic than the adapters of virtual machines."""
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    found = []
    for adapter, addresses in psutil.net_if_addrs().items():
        with suppress(KeyError):
            found += [
                (traffic[adapter].bytes_recv, entry.address)
                for entry in addresses
                if entry.family == socket.AF_INET and states[adapter].isup and not ip_address(entry.address).is_loopback
            ]
    return [address for _, address in sorted(found, reverse=True)]
