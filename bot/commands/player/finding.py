"""Finding a contestant's command among their own words."""

import re
from dataclasses import dataclass, replace

from bot.addresses import ADDRESS, with_ascii_domains


@dataclass(frozen=True)
class Request:
    name: str
    words: str = ""
    """What followed the command."""
    may_be_answer: bool = False
    """As "Help!" or "Call Me Maybe" may."""
    line: str = ""
    """As it was typed."""


_POLITE = (
    r"(?:(?:please|pls|kindly|also|and|ps|btw|(?:i['’]?m )?(?:so )?sorry"
    r"|i(?: would|['’]d)? (?:like|want|wish|need|have) to)\W+){0,4}"
)
_THANKS = r"(?:\W+(?:me|now|please|pls|thanks|thank you|sorry))*\W*"
_SET = r"(?:(?:change|set) )?(?:my )?"
_TO = r"(?:\s*[:=]| is\b:?| to\b:?)"

# Tried in order on each line: the command, its form, and whether that might be an answer instead.
_FORMS = (
    ("help", f"help{_THANKS}", True),
    ("status", f"status{_THANKS}", True),
    ("rules", f"(?:(?:send|show)(?: me)? )?(?:the )?(?:rules|rulebook){_THANKS}", True),
    ("rules", r"(?:what|where) are the rules\W*", False),
    ("standings", f"(?:(?:send|show)(?: me)? )?(?:the )?standings{_THANKS}", True),
    ("protest", f"protest{_THANKS}", True),
    ("protest", r"protest\W+(?:buzz\W+)?\d+\W*", None),  # an answer and its buzz number
    ("protest", r"i protest\b\W*(.*)", False),
    ("protest", r"protest\s*[:!.,–—-]\s*(.+)", False),
    ("protest", r"protest ((?:the|that|this|my|question|q\d)\b.*)", False),
    ("withdraw", f"(?:i )?withdraw{_THANKS}", True),
    ("withdraw", r"(?:i )?withdraw(?: me)? from\b.*", False),
    ("withdraw", r"(?:i['’]?m )?(?:drop(?:ping)?|pull(?:ing)?) out(?: of th\w+ \w+)?\W*", True),
    ("back", f"(?:i['’]?m|i am) back{_THANKS}", False),
    ("away", r"(?:(?:i['’]?m|i am|i['’]ll be|i will be) )?away ((?:until|till?|for)\b.+)", False),
    ("name", rf"{_SET}display name{_TO}?\s+(.+)", False),
    ("name", r"(?:(?:change|set) my name to|name\s*[:=])\s*(.+)", False),
    ("name", r"(?:also|and|ps|btw|please)\W+(?:please )?call me\s+(\D+)", False),
    ("name", r"(?:call me|my name is)\s+(\D+)", True),
    ("timezone", rf"{_SET}time ?zone{_TO}?\s*(.+)", False),
    ("link", rf"link\b[^@]*?({ADDRESS.pattern})\W*", False),
    ("unsubscribe", f"unsubscribe{_THANKS}", False),
    ("subscribe", f"(?:re)?subscribe{_THANKS}", True),
    ("forget", f"forget me{_THANKS}", True),
)
_PATTERNS = [(name, re.compile(_POLITE + form, re.I), doubt) for name, form, doubt in _FORMS]
_GREETING = re.compile(r"(?:hi|hello|hey|dear)\b[^,!.]{0,30}(?:[,!.]\s*|$)", re.IGNORECASE)
_YES = re.compile(rf"\W*{_POLITE}(?:yes|yep|(?:i )?confirm(?:ed)?)\b", re.IGNORECASE)
_DOUBT = re.compile(r"\?|n['’]t\b|\b(?:no|not|but|if|unless|wait|later|only)\b", re.IGNORECASE)
_MOST_REQUESTS = 5
_LONGEST_LINE = 1000


def _bare(line: str) -> str:
    line = line.strip()[:_LONGEST_LINE]
    return line[found.end() :] if (found := _GREETING.match(line)) else line


def confirms(words: str) -> bool:
    first = next(filter(None, map(_bare, words.splitlines())), "")
    return bool(_YES.match(first)) and not is_hedged(words)


def beside_confirmation(words: str) -> str:
    """What follows the line that confirms."""
    lines = words.splitlines()
    first = next(n for n, line in enumerate(lines) if _bare(line))
    return "\n".join(lines[first + 1 :])


def is_hedged(words: str) -> bool:
    """Whether a confirmation has second thoughts beside it."""
    return bool(_DOUBT.search(words))


def requests_in(words: str, subject: str) -> tuple[list[Request], str]:
    """The commands in a mail, and its other lines as they were typed.

    A word that might be an answer is a command only above all other lines, with no number below.
    """
    typed = words.splitlines()
    lines = [_bare(line) for line in typed]
    requests: list[Request] = []
    rest: list[str] = []
    is_at_the_top = True
    last_number = max((n for n, line in enumerate(lines) if re.search(r"\d", line)), default=-1)
    for n, line in enumerate(lines):
        found = _request_on(line) if line else None
        if found and found.name == "protest":  # whose reason runs to the end of the mail
            whole = found.words + typed[n].strip()[_LONGEST_LINE:]
            reason = "\n".join([whole, *typed[n + 1 :]]).strip()
            found = replace(
                found, words=reason, may_be_answer=found.may_be_answer and len(reason.split()) < 4
            )
        stands_out = is_at_the_top and (last_number <= n or requests)
        if not found or (found.may_be_answer and not stands_out):
            rest.append(typed[n])
            is_at_the_top &= not line
            continue
        requests.append(replace(found, line=line))
        rest.append(typed[n].strip()[:_LONGEST_LINE].removesuffix(line))  # its greeting
        if found.name == "protest":
            break
    if not requests and (found := _request_on(subject[:_LONGEST_LINE])):
        is_protest = found.name == "protest"
        return [
            Request(found.name, words if is_protest else found.words)
        ], "" if is_protest else words
    return requests[:_MOST_REQUESTS], "\n".join(rest).strip()


def _request_on(line: str) -> Request | None:
    for name, pattern, may_be_answer in _PATTERNS:
        if found := pattern.fullmatch(with_ascii_domains(line).strip('"“”')):
            words = found[1] if found.groups() else ""
            return None if may_be_answer is None else Request(name, words, may_be_answer)
    return None
