"""Mail addresses at international domains, which we store and write to in their ASCII form."""

import re

import idna

_LABEL = r"""[^\s@<>()\[\],;:!?"“”‘’'.]{1,63}"""
_DOMAIN = re.compile(rf"(?<=\S@)(?:{_LABEL}\.){{1,15}}{_LABEL}")


def with_ascii_domains(text: str) -> str:
    """So "ann@bücher.example" becomes "ann@xn--bcher-kva.example", wherever it stands."""
    return text if text.isascii() else _DOMAIN.sub(_in_ascii, text)


def _in_ascii(domain: re.Match[str]) -> str:
    try:
        return idna.encode(domain[0], uts46=True).decode()
    except idna.IDNAError:
        return domain[0]
