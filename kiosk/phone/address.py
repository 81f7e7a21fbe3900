"""Which of this machine's addresses goes in the QR code. Only the interfaces are asked; nothing is sent."""

from collections.abc import Iterable
from ipaddress import IPv4Address

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg", "tailscale", "zt")


def home_address() -> str | None:
    """Return the IPv4 address that a phone nearby is likeliest to reach, or None if there is no network."""
    import ifaddr  # Importing it looks for the C library, which is too slow for the way to the first screen.

    return likeliest(
        (card.name, ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)
    )


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Choose among interfaces' names and addresses: a router's lease first, and Wi-Fi before a cable."""
    ranked = [
        (ip.is_link_local, not ip.is_private, not name.startswith("wl"), address)
        for name, address in interfaces
        if not (ip := IPv4Address(address)).is_loopback and not name.startswith(_VIRTUAL)
    ]
    return min(ranked)[-1] if ranked else None
