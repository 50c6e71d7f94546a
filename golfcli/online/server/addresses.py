"""Where the server listens, and the links that lead there."""

import errno
import socket
import ssl
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr
from yarl import URL

from golfcli.errors import GolfError, InputError
from golfcli.notation.text import cause
from golfcli.online.server.saved_table import Settings
from golfcli.words import printable, quoted

# GOLF on a phone's keys.
USUAL_PORT = 4653
# A VPN may take the default route, but a phone in the room cannot reach its adapter.
_VPN_ADAPTERS = ("tun", "tap", "utun", "wg", "wireguard", "wintun", "tailscale")
# An address that is kept for examples, and so lies on no local network.
_FAR_AWAY = ("192.0.2.1", 9)


class Address(NamedTuple):
    """`others` are more of this computer's addresses, in case `base` has the wrong one."""

    base: str
    is_for_this_computer_only: bool
    others: list[str]

    def link(self, secret: str) -> str:
        return f"{self.base}/{secret}"


def checked_base(url: str) -> str:
    try:
        parsed = URL(url)
    except ValueError:
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or parsed.query or parsed.fragment:
        raise InputError(
            f"--url takes an address as in https://example.com/golf, not {quoted(url)}"
        )
    return str(parsed).rstrip("/")


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    if settings.cert is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.cert, settings.key)
    except OSError as error:
        files = printable(" and ".join(filter(None, [settings.cert, settings.key])))
        is_content = isinstance(error, ssl.SSLError)
        why = "not a PEM certificate with its private key" if is_content else cause(error)
        raise InputError(f"cannot use {files} for TLS: {why}") from None
    return context


def listening_socket(settings: Settings) -> socket.socket:
    port = USUAL_PORT if settings.port is None else settings.port
    try:
        try:
            return _listen(settings.bind, port)
        except OSError:
            if settings.port is not None:
                raise
            return _listen(settings.bind, 0)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise GolfError(
                f"port {port} is in use. Stop what uses it, or choose another with --port."
            ) from None
        why = cause(error).partition(" (while")[0]
        raise InputError(f"cannot listen on {quoted(settings.bind)}, port {port}: {why}") from None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def address_of(listener: socket.socket, settings: Settings) -> Address:
    if settings.url:
        return Address(settings.url, False, [])
    bound, port = listener.getsockname()[:2]
    host, *others = (
        lan_addresses(ifaddr.get_adapters(), default_route_address())
        if ip_address(bound).is_unspecified
        else [settings.bind]
    )
    base = URL.build(scheme="https" if settings.cert else "http", host=host, port=port)
    return Address(str(base), ip_address(bound).is_loopback, others)


def default_route_address() -> str | None:
    """This computer's address toward the internet. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def lan_addresses(adapters: Iterable[ifaddr.Adapter], default: str | None) -> list[str]:
    """This computer's, with the one that a home network most likely gave it first."""
    found = [
        (adapter.nice_name.lower().startswith(_VPN_ADAPTERS), IPv4Address(each.ip))
        for adapter in adapters
        for each in adapter.ips
        if each.is_IPv4
    ]
    ranked = sorted(
        (is_vpn, str(ip) != default, not ip.is_private, ip.packed[0] != 192, str(ip))
        for is_vpn, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    if not ranked:
        raise GolfError("this computer is on no network. Connect it, or leave out --lan.")
    return [address for *_, address in ranked]
