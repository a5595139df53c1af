"""The token that ties a reply to its step: how it is written into a mail, and found again."""

import re
import secrets

_ALPHABET = "abcdefghijklmnopqrstuvwxyz234567"
_LENGTH = 12
TOKEN = f"([{_ALPHABET}]{{{_LENGTH}}})"
_IN_SUBJECT = re.compile(rf"\[\s*ref\s*{TOKEN}\s*\]")
_IN_MESSAGE_ID = re.compile(rf"<{TOKEN}\.[0-9a-f]+\.buzzpost@")
_LONGEST_LOCAL_PART = 64


def new_token() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def subject_tag(token: str) -> str:
    return f"[ref {token}]"


def new_message_id(token: str | None, own_address: str) -> str:
    unique = f"{secrets.token_hex(8)}.buzzpost@{own_address.partition('@')[2]}"
    return f"<{token}.{unique}>" if token else f"<{unique}>"


def plus_address(token: str, own_address: str) -> str:
    local, _, domain = own_address.partition("@")
    tagged = f"{local}+{token}"
    return f"{tagged}@{domain}" if len(tagged) <= _LONGEST_LOCAL_PART else own_address


def reaches(address: str, own_address: str) -> bool:
    """Whether it is that address, or a plus address of it."""
    local, _, domain = own_address.partition("@")
    name, _, at = address.partition("@")
    return at == domain and (name == local or name.startswith(f"{local}+"))


def without_tags(subject: str) -> str:
    return re.sub(_IN_SUBJECT.pattern, "", subject, flags=re.IGNORECASE).strip()


def possible_tokens(text: str) -> set[str]:
    """Every stretch that could be one, even within a link."""
    return set(re.findall(f"(?={TOKEN})", text.lower()))


def find_tokens(subject: str, in_reply_to: str, recipients: str, own_address: str) -> set[str]:
    """Never from References or the body, which carry the tokens of earlier steps."""
    local, _, domain = own_address.partition("@")
    in_address = rf"{re.escape(local)}\+{TOKEN}@{re.escape(domain)}"
    return {
        *_IN_SUBJECT.findall(subject.lower()),
        *_IN_MESSAGE_ID.findall(in_reply_to.lower()),
        *re.findall(in_address, recipients.lower()),
    }
