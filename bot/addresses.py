"""Mail addresses that are spelled differently, and reach one reader."""

import re

import idna

# Bounded, since addresses are indexed, and PostgreSQL refuses a key of over 2,700 bytes.
ADDRESS = re.compile(
    r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,15}", re.I | re.A
)
TYPED_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
"""Finds an address in free text, in any script, so that it is never published."""
_LABEL = r"""[^\s@<>()\[\],;:!?"“”‘’'.]{1,63}"""
_DOMAIN = re.compile(rf"(?<=\S@)(?:{_LABEL}\.){{1,15}}{_LABEL}")
GMAIL = ("gmail.com", "googlemail.com")


def mailbox(address: str) -> str:
    """The address without its plus tag or Gmail's dots. It is for comparing, never for sending."""
    local, _, domain = address.rpartition("@")
    local = local.partition("+")[0] or local
    return f"{local.replace('.', '')}@{GMAIL[0]}" if domain in GMAIL else f"{local}@{domain}"


def address_in(text: str) -> str:
    """The first, in the form in which addresses are stored, or "" if there is none."""
    found = ADDRESS.search(with_ascii_domains(text))
    return found[0].lower() if found else ""


def as_address(text: str) -> str:
    """The address as we store it, or "" if the text is anything but one address."""
    address = with_ascii_domains(text.strip())
    return address.lower() if ADDRESS.fullmatch(address) else ""


def with_ascii_domains(text: str) -> str:
    """So "ann@bücher.example" becomes "ann@xn--bcher-kva.example", wherever it stands."""
    return text if text.isascii() else _DOMAIN.sub(_in_ascii, text)


def _in_ascii(domain: re.Match[str]) -> str:
    try:
        return idna.encode(domain[0], uts46=True).decode()
    except idna.IDNAError:
        return domain[0]
