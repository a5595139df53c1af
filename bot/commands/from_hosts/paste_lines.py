"""A host's words, when a list of addresses is among them.

The usual reading would lose some: a list may be longer than any reply, a name over an address
looks like a signature, and a wrapped line may begin with the ">" that closes an address.
"""

import re
from itertools import groupby

from bot.commands.from_hosts.lines import paste_opened_by
from bot.commands.from_hosts.note_lines import QUOTE
from bot.joining.address_lists import without_links
from bot.reading.body.banners import without_banners
from bot.reading.body.footers import without_footers
from bot.reading.body.limits import UnreadableMail
from bot.reading.body.lines import By
from bot.reading.body.questions import Questions
from bot.reading.body.versions import QuotedText
from bot.reading.parsed import ParsedMail

_MENTION = re.compile(r"(?i)\bmembers?\b")
_WRAPPED_BRACKET = re.compile(r"(<[^\s<>@]{1,64}@[^\s<>]{1,255}) ?\r?\n>")


def words_with_a_paste(mail: ParsedMail) -> str | None:
    """None if they have pasted none."""
    if mail.body.is_attached or not _MENTION.search(mail.body.text):
        return None
    text = _WRAPPED_BRACKET.sub(r"\1>\n", without_links(mail.body.text))
    try:
        lines = QuotedText(text, mail.headers.subject, mail.sent).lines(Questions({}))
    except UnreadableMail:
        return None
    words: list[str] = []
    for is_theirs, run in groupby(lines, key=lambda line: line.by is By.PLAYER):
        typed = without_banners([line.text for line in run]) if is_theirs else [QUOTE]
        words += without_footers(typed, is_list=False, keeps_cards=True)
    opens = any(paste_opened_by(line) for line in words)
    return "\n".join(words).strip() if opens else None
