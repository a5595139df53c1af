"""Removes what a gateway or an employer puts above a message: warnings and labels.

A warning is known sentence by sentence, since the message may follow it without a break.
"""

import re
from collections.abc import Sequence

from bot.phrases import Phrases

_WARNING = Phrases("""
    often get email from, often receive email from, learn why this is important, originated from,
    originated outside, from outside of, from outside the, from outside your, outside of the,
    outside of your, outside your organization, outside your organisation, external sender,
    any suspicious, external email, external e mail, external mail, external message,
    external source, caution: external, warning: external, untrusted sender, first time sender,
    unverified sender, not previously corresponded, click links, click on links, click any links,
    click on any links, do not click, aka.ms/learnaboutsenderidentification, needs your attention,
    open attachments, opening attachments, report suspicious, report phishing, report this email,
    powered by mimecast, cgbannerindicator, reply above this line, write above this line,
    intended recipient, intended solely, intended only for, email is confidential,
    message is confidential, contain confidential, contains confidential, has been classified,
    externe e mail, externen absender, außerhalb der organisation, außerhalb ihrer organisation,
    erhalten nicht häufig, erhalten nicht oft, expéditeur externe, courriel externe,
    provient de l'extérieur, pas souvent de courriers, pas souvent d'e mail, correo externo,
    remitente externo, fuera de la organización, no suele recibir correo, não costuma receber,
    email externo, mittente esterno, externe afzender, niet vaak e mail,
    warum dies wichtig ist, pourquoi c'est important, por qué esto es importante,
    por que isso é importante, waarom dit belangrijk is
""")
_OF_MAIL = Phrases("""
    email, e mail, emails, message, sender, senders, link, links, attachment, attachments, content,
    safe, organization, organisation, phishing, suspicious, caution, recognize, recognise, trust,
    password, passwords, credentials, helpdesk, service desk, security, important, error, delete,
    absender, anhänge, wichtig, liens, jointes, expéditeur, enlaces, adjuntos, remitente,
    importante, belangrijk, bijlagen
""")
_PERSONAL = re.compile(r"(?i)\b(?:i|my|me|buzz\w*|pass)\b|^\d|[, ]\d{1,3}\W?$")
_HEADING = re.compile(
    r"(?i)\W*(?:(?:caution|warning|attention|notice|alert|achtung)\b[\s\W]*?[:!]|mark safe\b.*)\W*"
)
_SENTENCE = re.compile(r"(?i).*?(?:why this is important\b(?: at$|\.)?|[.!\]](?=\s)|$)\s*")
_PROOFPOINT_END = "ZjQcmQRYFpfptBannerEnd"
_LONGEST, _MOST_LINES, _SHORTEST_SEQUEL = 600, 30, 5

_GRADE = r"""(?:(?:un|not\ )?(?:classified|restricted|protected)|official|internal|external|public
    |confidential|general|sensitive|private|(?:top\ )?secret|unofficial
    |intern|interne|vertraulich)"""
_BARE_LABEL = re.compile(rf"[\W_]*{_GRADE}[\W_]*", re.I | re.X)
_LABEL = re.compile(
    rf"""[\W_]*(?:
    (?:(?:data|information|security|document)\ )?
      (?:classification|sensitivity|classified\ as|label)(?:\ label|\ level)?[:=\ ]+
      (?:[\w&-]+\ ){{0,3}}(?:{_GRADE}|normal|personal|business|none)\b[^\d,]{{0,40}}
    |(?:[\w&]+\ ){{0,2}}(?:official|internal|business)\ use(?:\ only)?(?:\W+{_GRADE})?
    |(?:official|unclassified|c\d|{_GRADE}(?=\ ?[-:/|]))\W+(?:{_GRADE}|non[-\ ]\w+|non\ classifié)
    |(?:company|highly|strictly)\ {_GRADE}|protected\ [abc]|not\ protectively\ marked
    )[\W_]*""",
    re.I | re.X,
)
_TAG = re.compile(
    rf"\W{{0,3}}?(?:\[(?:sec=|ext\b|external|caution|warning)[^\[\]\d]{{0,80}}\]|external:)[\s*:]*"
    rf"|\[[^\[\]\d]{{0,30}}\b{_GRADE}\]\s*$",
    re.I | re.X,
)


def without_banners(lines: Sequence[str]) -> list[str]:
    ends = (n + 1 for n, line in enumerate(lines[:_MOST_LINES]) if line == _PROOFPOINT_END)
    lines, warned = lines[next(ends, 0) :], ""
    for n, line in enumerate(lines[:_MOST_LINES]):
        tag = _TAG.match(line)
        rest = "" if _is_label(line) else line[tag.end() if tag else 0 :]
        while rest and _warns(sentence := _first_sentence(rest), warned):
            rest, warned = rest[len(sentence) :], sentence.strip()
        if rest.strip("-_=*#~ "):
            return [rest, *(below for below in lines[n + 1 :] if not _is_label(below))]
        if line in ("--", "-- ", "-") and not warned:
            return list(lines[n:])
    return list(lines[_MOST_LINES:])


def _is_label(line: str) -> bool:
    return len(line) < 80 and bool(_LABEL.fullmatch(line))


def _first_sentence(text: str) -> str:
    found = _SENTENCE.match(text[:_LONGEST])
    return found[0] if found else text


def _warns(sentence: str, above: str) -> bool:
    """After `above`, a part of a warning, it takes less to be one."""
    text = sentence.strip().replace("’", "'")
    if _HEADING.fullmatch(text) or (_WARNING.within(text) and not _PERSONAL.search(text)):
        return True
    if not above or _PERSONAL.search(text) or not _OF_MAIL.within(text):
        return False
    is_wrapped_end = above[-1].isalpha() and text[0].islower() and text.endswith(".")
    return is_wrapped_end or sum(map(str.islower, text.split())) >= _SHORTEST_SEQUEL


def without_bare_labels(text: str) -> tuple[str, str]:
    """The text less a word such as "OFFICIAL" above or below it, and that word.

    It might be an answer, which only a reader that knows the ask can tell.
    """
    lines, label = text.splitlines(), ""
    for at in (0, -1):
        is_apart = at == 0 or (len(lines) > 2 and (not lines[-2] or lines[-1] == label))
        if len(lines) > 1 and is_apart and _BARE_LABEL.fullmatch(lines[at][:40]):
            label = lines.pop(at)
    return ("\n".join(lines).strip(), label) if label else (text, "")
