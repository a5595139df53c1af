"""The headers of a direct member's posts (RFC 2919 and 2369), and the mail that leaves by them.

There is no `List-Unsubscribe-Post`, since RFC 8058 needs a web server. A post to an outside list
has none of these: that list adds its own, and only it can take a reader off.
"""

import re
from urllib.parse import quote

from bot.mail.tokens import TOKEN, plus_address

_LABEL = "buzzpost-members"
_LEAVE_KEY = re.compile(rf"(?:unsubscribe |\+)leave-{TOKEN}\b")


def list_id(own_address: str) -> str:
    local, _, domain = own_address.partition("@")
    return f"{local.strip('.')}.{_LABEL}.{domain}"


def is_our_list_id(header: str) -> bool:
    return f".{_LABEL}." in header.lower()


def leave_link(key: str, own_address: str, plus_addresses: bool) -> str:
    """The key is in the address and the subject, since a client or a server may lose either."""
    address = plus_address(f"leave-{key}", own_address) if plus_addresses else own_address
    return f"mailto:{quote(address, safe='@+')}?subject=unsubscribe%20leave-{key}"


def find_leave_key(subject: str, recipients: str) -> str | None:
    found = _LEAVE_KEY.search(f"{recipients} {subject}".lower())
    return found[1] if found else None
