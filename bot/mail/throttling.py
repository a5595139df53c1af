"""Recognizes a server's reply that says that we have sent, or asked, too much."""

import re

# Limits on our own account, which lift with time though their codes say "never".
OVER_QUOTA = re.compile(
    r"^5\.4\.5\b"  # Gmail
    r"|^5\.1\.90\b|submission quota|QuotaExceededException"  # Microsoft
    r"|OutboundSpamException|sender throttled"
    r"|unusual sending activity"  # Zoho
    r"|(sending|daily|hourly|rate)[ -]?(limit|quota)|per (hour|day|24 hours)\b",
    re.I,
)
NOT_CONNECTED = re.compile(r"user is authenticated but not connected", re.I)  # Microsoft
THROTTLED = re.compile(
    rf"{NOT_CONNECTED.pattern}|(request is )?throttl\w+|suggested backoff|submission rate"
    r"|too many (\w+ )?(logins?|attempts|connections|sessions|requests|commands|messages)"
    r"|too many simultaneous|connections? (rate )?limit|rate[ -]?limit\w*|\[(LIMIT|OVERQUOTA)\]"
    r"|bandwidth limits|try again later, closing connection",  # Gmail
    re.I,
)
_BACKOFF = re.compile(r"suggested backoff time: *(\d{1,12}) *milliseconds", re.I)
_LONGEST_BACKOFF_SECONDS = 24 * 3600


def suggested_wait(words: str) -> float:
    """The seconds that the server asks us to wait, or 0."""
    found = _BACKOFF.search(words)
    return min(int(found[1]) / 1000, _LONGEST_BACKOFF_SECONDS) if found else 0
