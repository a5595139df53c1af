"""`buzzpost check`. To add a check, write a function of an `Inspection` and list it here.

It returns a `Finding`, or fails by raising `UserError` with the cause and the fix.
"""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from bot.config import load_config
from bot.errors import UserError
from bot.setup import audience_checks, mail_checks, store_checks, template_checks
from bot.setup.inspection import Finding, Inspection


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[Inspection], Awaitable[Finding]]
    needs: tuple[str, ...] = ()
    """The earlier checks that must pass, or this one is skipped."""


CHECKS = (
    Check("IMAP", mail_checks.imap_login),
    Check("SMTP", mail_checks.smtp_login),
    Check("Delivery", mail_checks.own_mail, needs=("IMAP", "SMTP")),
    Check("Plus addresses", mail_checks.plus_addresses, needs=("Delivery",)),
    Check("Database", store_checks.database),
    Check("Question bank", store_checks.bank, needs=("Database",)),
    Check("Audience", audience_checks.audience, needs=("Database",)),
    Check("Templates", template_checks.templates),
)


async def run_checks(path: Path, timeout: float, show: Callable[[str], None]) -> bool:
    """Shows a line as each check ends. Returns whether all have passed."""
    passed: set[str] = set()
    async with AsyncExitStack() as cleanup:
        inspection = Inspection(path, load_config(path), timeout, cleanup)
        for check in CHECKS:
            finding = await _run(check, inspection, passed)
            show(f"{finding.verdict:<8}{check.name}: {finding.words}")
            if finding.verdict in ("ok", "warning"):
                passed.add(check.name)
    return len(passed) == len(CHECKS)


async def _run(check: Check, inspection: Inspection, passed: set[str]) -> Finding:
    if missing := [name for name in check.needs if name not in passed]:
        return Finding(f"{' and '.join(missing)} must pass first.", "skipped")
    try:
        return await check.run(inspection)
    except UserError as error:
        return Finding(str(error), "FAILED")
