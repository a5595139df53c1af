"""Known mail providers' servers and limits, from Thunderbird's list and their own pages."""

from dataclasses import dataclass
from difflib import get_close_matches

from bot.errors import UserError

OTHER = "other"
_APP_PASSWORD = "The usual password will not work: make an app password in the account's settings."
_SWITCH_ON = "Switch IMAP access on in the account's settings."
_ONMICROSOFT_PER_DAY = 100  # to outsiders, from a tenant that has no domain of its own


@dataclass(frozen=True)
class Preset:
    name: str
    imap: str
    """The IMAP server, on port 993 with TLS."""
    smtp: str
    domains: str = ""
    """Listed in full: a look-alike domain's password must not go to this provider."""
    smtp_security: str = "tls"
    oauth: str | None = None
    takes_passwords: bool = True
    short_user: tuple[str, ...] = ()
    """The sections whose user is only what comes before the @, at the provider's own domains."""
    advice: str = ""
    per_minute: int = 0
    per_hour: int = 0
    per_day: int = 0
    """The sending limits on its smallest plan. 0 if we know of none."""

    def owns(self, address: str) -> bool:
        domain = address.rpartition("@")[2]
        parent = f"*.{domain.partition('.')[2]}"
        return not {domain, parent}.isdisjoint(self.domains.split())

    def budget(self, address: str) -> dict[str, int]:
        """Sending limits a tenth under the provider's, since mail sent by hand counts too."""
        per_day = _ONMICROSOFT_PER_DAY if address.endswith(".onmicrosoft.com") else self.per_day
        limits = {"per_minute": self.per_minute, "per_hour": self.per_hour, "per_day": per_day}
        return {key: most * 9 // 10 for key, most in limits.items()}


_ALL = (
    Preset(
        "gmail",
        "imap.gmail.com",
        "smtp.gmail.com",
        "gmail.com googlemail.com",
        oauth="google",
        advice=f"{_APP_PASSWORD} That needs 2-Step Verification.",
        per_day=500,
    ),
    Preset(
        "outlook",
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        """outlook.com outlook.de outlook.es outlook.fr outlook.it outlook.com.au msn.com
        hotmail.com hotmail.ca hotmail.co.uk hotmail.de hotmail.es hotmail.fr hotmail.it
        live.com live.ca live.co.uk live.com.au live.de live.fr live.nl""",
        smtp_security="starttls",
        oauth="microsoft",
        takes_passwords=False,
        advice=f"{_SWITCH_ON} A new Outlook.com account may be barred from sending by SMTP, and "
        "registering a client takes an Azure directory. Another provider is less work.",
        per_minute=30,
        per_day=300,
    ),
    Preset(
        "microsoft365",
        "outlook.office365.com",
        "smtp.office365.com",
        "*.onmicrosoft.com",
        smtp_security="starttls",
        oauth="microsoft",
        takes_passwords=False,
        advice="Have the administrator allow IMAP and Authenticated SMTP for the mailbox.",
        per_minute=30,
        per_day=10_000,
    ),
    Preset(
        "fastmail",
        "imap.fastmail.com",
        "smtp.fastmail.com",
        "fastmail.com fastmail.fm",
        advice=f"{_APP_PASSWORD} The Basic plan has no IMAP.",
    ),
    Preset(
        "yahoo",
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
        """yahoo.com yahoo.co.uk yahoo.com.au yahoo.com.br yahoo.de yahoo.es yahoo.fr yahoo.it
        ymail.com rocketmail.com""",
        advice=_APP_PASSWORD,
        per_day=500,
    ),
    Preset("aol", "imap.aol.com", "smtp.aol.com", "aol.com aim.com", advice=_APP_PASSWORD),
    Preset(
        "icloud",
        "imap.mail.me.com",
        "smtp.mail.me.com",
        "icloud.com me.com mac.com",
        smtp_security="starttls",
        short_user=("imap",),
        advice=_APP_PASSWORD,
        per_day=1000,
    ),
    Preset(
        "zoho",
        "imap.zoho.com",
        "smtp.zoho.com",
        "zoho.com zohomail.com",
        advice=_SWITCH_ON,
        per_hour=50,
    ),
    Preset("zoho-pro", "imappro.zoho.com", "smtppro.zoho.com", advice=_SWITCH_ON, per_hour=50),
    Preset("gmx", "imap.gmx.com", "mail.gmx.com", "gmx.com gmx.us gmx.co.uk gmx.es gmx.fr gmx.ca"),
    Preset(
        "gmx.net", "imap.gmx.net", "mail.gmx.net", "gmx.net gmx.de gmx.at gmx.ch", advice=_SWITCH_ON
    ),
    Preset(
        "web.de",
        "imap.web.de",
        "smtp.web.de",
        "web.de",
        short_user=("imap", "smtp"),
        advice=_SWITCH_ON,
    ),
    Preset("posteo", "posteo.de", "posteo.de", "posteo.de posteo.net posteo.org posteo.eu"),
)
PROVIDERS = {provider.name: provider for provider in _ALL}
_ALSO_CALLED = {
    "google": "gmail",
    "googleworkspace": "gmail",
    "hotmail": "outlook",
    "microsoft": "microsoft365",
    "office365": "microsoft365",
    "apple": "icloud",
}


def provider_of(address: str) -> Preset | None:
    return next((provider for provider in _ALL if provider.owns(address)), None)


def provider_named(name: str) -> Preset | None:
    """Finds a provider by its name or one of its domains. Returns None for "other"."""
    key = "".join(name.lower().split())
    found = PROVIDERS.get(_ALSO_CALLED.get(key, key)) or provider_of(key)
    if found or key == OTHER:
        return found
    choices = get_close_matches(key, PROVIDERS, 1) or PROVIDERS
    raise UserError(f'There is no provider "{name}". Use {", ".join(choices)} or {OTHER}.')
