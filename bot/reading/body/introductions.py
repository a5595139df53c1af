"""Finds what a client writes above a quote: an attribution line, or a block of headers.

They are known by their shape (a date, an address, a closing colon), so that the tables of words
need not cover every language.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.reading.body.lines import By, Line, words_in

SHORTEST_LINE, LONGEST_LINE = 4, 400
MOST_WRAPS = 4

_WROTE = re.compile(
    r"""\b(?:wrote|writes|quoting|zitat\ von|citando|écrit|schrieb|escribió|escreveu
    |scritto|schreef|geschreven|пише
    |skrev|kirjoitti|napisał\w?|pisze|napsal\w?|írta|scris|yazdı|menulis|viết|escriure|έγραψε
    |kirjutas|rašė|rakstīja|napísal\w?|napisa\w{1,2}|skrifaði|ysgrifennodd|sumulat|نوشت|написа
    |написал\w?|написав|пишет|כתב|كتب)\b|写道|寫道|작성|書きました|เขียนว่า|लिखा|のメール""",
    re.I | re.X,
)
_OPENER = re.compile(r"(?:On|Le|Am|El|Em|Il|Op|Den|Dne|Dnia|W dniu|På|Pada|Vào|Στις|Στη)\s|在")
_CLUE = re.compile(r"@|[:：][*\- ]*$")
_ADDRESS = re.compile(r"\w@[\w-]{1,63}\.\w")
_TIME = re.compile(r"\b\d{1,2}[:h]\d\d|\d:\d\d|\b(?:klo?\.?|pukul|kell|ore) \d{1,2}\.\d\d\b")
_DATE = re.compile(r"\b\d{1,4}[./-]\d{1,2}[./-]\d{2,4}\b|\b20\d\d/\d\d?/\d\b|20\d\d ?[年년]")
_YEAR = re.compile(r"\b(?:20|٢٠)\d\d\b")
_FROM = set("from von de da van från fra od lähettäjä feladó kimden от від από".split()) | set(
    "发件人 寄件者 差出人 보낸사람 מאת من".split()
)
_OTHER_HEADERS = set(
    """sent date to cc subject reply-to importance gesendet datum an betreff envoyé à objet pour
    sujet enviado enviadoel enviada enviadaem fecha para asunto assunto data inviato a oggetto
    verzonden aan onderwerp skickat till ämne sendt dato til emne wysłano do temat отправлено дата
    кому тема 发送时间 收件人 主题 送信日時 宛先 件名 lähetetty vastaanottaja aihe odesláno komu
    předmět küldve címzett tárgy gönderildi kime konu""".split()
)
_HEADER = re.compile(r"\*?([^\W\d_][^\d:：*]{0,20})\*?[:：]")
_ORIGINAL = r"""original\ (?:e-?mail|message)|forwarded\ message|reply\ message|replied\ message
    |ursprüngliche\ nachricht|original-?nachricht|weitergeleitete\ nachricht|mensaje\ original
    |message\ d['’]origine|message\ original|message\ transféré|messaggio\ originale
    |mensagem\ original|oorspronkelijk\ bericht|origineel\ bericht|исходное\ сообщение|原始邮件"""
_BANNER = re.compile(rf"(?<!-)-{{2,40}}\ ?(?:{_ORIGINAL})\ ?-{{2,40}}", re.I | re.X)
_BARE_BANNER = re.compile(rf"(?:begin\ )?(?:{_ORIGINAL}):?", re.I | re.X)
_RULED_TITLE = re.compile(r"-{3,40} ?[^\W\d]+(?:[ '’-][^\W\d]+){1,3} ?-{3,40}")
"""Just above an introduction, it says "Original Message" in some other language."""
_DAY_OR_MONTH = "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_ENGLISH_DAY = re.compile(rf"On (?:{_DAY_OR_MONTH})[a-z]*, \w+ \w+")
_RUN_IN = re.compile(
    rf"(?:-{{1,9}} )?On (?:(?:{_DAY_OR_MONTH})[a-z]*[,. ]|\d).{{8,160}}? wrote(?::| -+)"
)
_RUN_IN_HEADERS = re.compile(r"From: ?\S.{0,120}?(?:Sent|Date): .{0,300}?Subject:")


def with_introductions(lines: Sequence[Line]) -> list[Line]:
    """The lines with each introduction given to the client."""
    lines = [piece for line in lines for piece in _apart(line)]
    at = 0
    while at < len(lines):
        end = _header_block(lines, at) or _attribution(lines, at) or _bare_banner(lines, at)
        for line in lines[at:end]:
            line.by, line.marks = By.CLIENT, lines[at].marks
        if end and at and _RULED_TITLE.fullmatch(lines[at - 1].text):
            lines[at - 1].by = By.CLIENT
        at = max(end, at + 1)
    return lines


def _apart(line: Line) -> Iterator[Line]:
    """Some phones run the reply, the introduction and the quote together on one line."""
    text = line.text
    found = _BANNER.search(text)
    if not found and " wrote" in text and (found := _RUN_IN.search(text)):
        found = found if _is_dated(found[0]) or _YEAR.search(found[0]) else None
    if not found and "Subject:" in text:
        found = _RUN_IN_HEADERS.search(text)
    if not found:
        yield line
        return
    if head := text[: found.start()].strip():
        yield Line(head, line.marks, line.by)
    yield Line(found[0], line.marks, By.CLIENT)
    if tail := text[found.end() :].strip():
        yield Line(tail, line.marks, line.by)


def _is_dated(text: str) -> bool:
    return bool(_TIME.search(text) or _DATE.search(text))


def _bare_banner(lines: Sequence[Line], at: int) -> int:
    return at + 1 if _BARE_BANNER.fullmatch(lines[at].text) else 0


def _ahead(lines: Sequence[Line], at: int, most: int) -> Iterator[int]:
    """The next few lines with any text, from this one on."""
    near = range(at, min(at + 3 * most, len(lines)))
    return islice((n for n in near if lines[n].text), most)


def _attribution(lines: Sequence[Line], at: int) -> int:
    """Where the attribution that starts on this line ends, or 0."""
    first = lines[at].text
    if not SHORTEST_LINE <= len(first) <= LONGEST_LINE or lines[at].by is By.CLIENT:
        return 0
    may_wrap, text = _may_start(first), ""
    for n in _ahead(lines, at, MOST_WRAPS if may_wrap else 1):
        line = lines[n]
        if len(line.text) > LONGEST_LINE or line.by is By.CLIENT or (text and _restarts(line.text)):
            return 0
        # Wrapping can leave the ">" that closes an address at the start of a line.
        if line.marks > lines[at].marks + (text.count("<") > text.count(">")):
            return 0
        text = f"{text} {line.text}".strip()
        if _CLUE.search(text) and _is_attribution(text, _quote_follows(lines, n)):
            return n + 1
    return 0


def _may_start(text: str) -> bool:
    """Whether this could be the first of several lines. "On Golden Pond, 12" could not."""
    if _ENGLISH_DAY.match(text):
        return True
    if _OPENER.match(text):
        return bool(_is_dated(text) or _YEAR.search(text) or _ADDRESS.search(text))
    if "@" in text and _ADDRESS.search(text) and (_WROTE.search(text) or _has_year(text)):
        return True
    return _has_timestamp(text) and len(words_in(text)) > 4


def _has_year(text: str) -> bool:
    return bool(_YEAR.search(text) or _DATE.search(text))


def _has_timestamp(text: str) -> bool:
    return bool(_TIME.search(text)) and _has_year(text)


def _restarts(text: str) -> bool:
    return bool((_TIME.search(text) and _OPENER.match(text)) or _ENGLISH_DAY.match(text))


def _is_attribution(text: str, quote_follows: bool) -> bool:
    announces = text.rstrip("*- ").endswith((":", "："))
    verb, address = bool(_WROTE.search(text)), bool(_ADDRESS.search(text))
    dated = _is_dated(text) or bool(_OPENER.match(text) and _YEAR.search(text))
    if announces:
        marked = quote_follows and (verb or address or _has_timestamp(text))
        return verb + address + dated + marked >= 2
    return dated and address and (quote_follows or bool(_WROTE.search(text[-12:])))


def _quote_follows(lines: Sequence[Line], at: int) -> bool:
    """The rest of a wrapped "<address> wrote:" only looks like one."""
    below = (lines[n] for n in _ahead(lines, at + 1, 1))
    return any(line.marks > lines[at].marks and not _WROTE.match(line.text) for line in below)


def _header_name(line: Line) -> str:
    found = _HEADER.match(line.text)
    return "".join(found[1].lower().split()) if found else ""


def _header_block(lines: Sequence[Line], at: int) -> int:
    """Where the block of headers that starts on this line ends, or 0."""
    name = _header_name(lines[at])
    known = name in _FROM or name in _OTHER_HEADERS
    if not known and not (name and _ADDRESS.search(lines[at].text)):
        return 0
    rows, misses = [at], 0
    for n in _ahead(lines, at + 1, 10):
        other = _header_name(lines[n])
        is_header = other in _FROM | _OTHER_HEADERS or (other and n == rows[-1] + 1)
        misses = 0 if is_header else misses + 1
        if misses > 1 or lines[n].marks != lines[at].marks or (other in _FROM and name in _FROM):
            break
        rows += [n] if is_header else []
    names = {_header_name(lines[n]) for n in rows}
    text = " ".join(lines[n].text[:LONGEST_LINE] for n in rows)
    evidence = bool(_ADDRESS.search(text)) + bool(_is_dated(text) or _YEAR.search(text))
    if name not in _FROM and not (known and len(name) > 1) and not _is_stamped(lines, rows):
        return 0
    if names & _FROM and len(names & _OTHER_HEADERS) + evidence >= 3 - (name in _FROM):
        return _past_wrapped_subject(lines, rows[-1] + 1) if len(rows) > 1 else 0
    return rows[-1] + 1 if _is_stamped(lines, rows) else 0


def _is_stamped(lines: Sequence[Line], rows: Sequence[int]) -> bool:
    """In any language: a sender's address, and then the time on one of the next two lines."""
    if len(rows) < 3 or not _ADDRESS.search(lines[rows[0]].text):
        return False
    return _header_name(lines[rows[1]]) not in _FROM and any(
        _TIME.search(lines[n].text) for n in rows[1:3]
    )


def _past_wrapped_subject(lines: Sequence[Line], end: int) -> int:
    """Our subjects end with a tag in brackets."""
    return end + 1 if end < len(lines) and lines[end].text.endswith("]") else end
