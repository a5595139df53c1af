"""Removes what is added to every mail: signature blocks, "Sent from my…" and legal notices.

A sign-off and a bare name are left to bot/reading/moves/sign_offs.py, which knows the ask.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from bot.phrases import Phrases

_SENT = Phrases("""
    sent from, sent with, sent via, sent using, sent by, get, download, envoyé de, envoyé depuis,
    envoyé à partir, obtenir, télécharger, von meinem, gesendet von, gesendet mit, enviado desde,
    enviado do, enviado de, obtener, obter, inviato da, inviato dal, scarica, verzonden vanaf,
    verstuurd vanaf, verzonden met, skickat från, sendt fra, lähetetty, wysłane z, odesláno z,
    отправлено с, отправлено из, diese nachricht wurde von, надіслано з, trimis de,
    dikirim dari, στάλθηκε από, typed on
""")
_DEVICES = Phrases("""
    iphone, ipad, ipod, android, ios, galaxy, samsung, pixel, blackberry, huawei, xiaomi, xperia,
    phone, smartphone, mobile, tablet, device, kindle, outlook, yahoo, aol, gmail, mail, email,
    proton, protonmail, tuta, thunderbird, superhuman, spark, bluemail, typeapp, windows, verizon,
    app, watch, téléphone, móvil, celular, handy, mobiltelefon, smartphonie
""")
_SENT_FROM_MY = re.compile(r"Sent from my \D")
_WHOLE_FOOTERS = re.compile(
    r"(?:发自我的|從我的|获取 ?Outlook|iPhoneから|iPadから|나의 iPhone).{0,60}"
    r"|(?:Yahoo Mail: |Virus-free\.).{0,60}"
    r"|Outlook f\w+ (?:iOS|Android)\b.{0,20}|[-_=*~]{5,}|\[?(?:<?(?:image|IMG_)\d+\.\w{3,4}>?)\]?"
    r"|\[[^\[\]]{0,90}(?:\blogo\b|automatically generated|://)[^\[\]]{0,90}\]|Disclaimer:?"
    r"|Wysłane z iP\S+|(?:Az )?iP\S+ (?:gönderildi|küldve)|Book time to meet with me"
    r"|(?:Please )?excuse (?:\w+ ){0,2}(?:typos|brevity)\b\D{0,60}"
    r"|\[(?:Quoted text hidden|Message clipped|snip)\].{0,40}",
    re.I,
)
_LEGAL = Phrases("""
    intended recipient, intended recipients, named recipient, intended solely, intended only for,
    confidentiality notice, confidentiality note, is confidential, are confidential,
    be confidential, contain confidential, contains confidential, and confidential,
    confidential and, legally privileged, privileged information, notify the sender,
    received this in error, received this message in, received this email in, received it in error,
    registered in england, registered in scotland, registered office, company number,
    registered charity, regulated by the, views expressed, opinions expressed, before printing,
    for viruses, antivirus software, strictly prohibited, unauthorized use, unauthorised use,
    vertrauliche, sitz der gesellschaft, handelsregister, amtsgericht, confidentiel,
    confidentiels, confidentielles, confidencial, destinatario, destinatário, vertrouwelijk
""")
_LEGAL_OPENING = Phrases("""
    this email, this e mail, this message, this communication, this transmission, this electronic,
    the information, the contents, the content of, disclaimer, legal notice, notice, important,
    caution, warning, confidentiality, diese e mail, diese nachricht, ce message, ce courriel,
    este mensaje, este correo, esta mensagem, questo messaggio, dit bericht, note this, note the
""")
SHORTEST_LEGAL = 8
LONGEST_FOOTER = 120
_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.I)
_CONTACT = re.compile(r"\d{3}[-. ]\d{4}\b|\w@\w|www\.|://")
FULL_NAME = re.compile(r"[A-Z][^\W\d]*\.?(?:[ '’-][A-Z][^\W\d]*\.?){1,3}(?: ?[,|] .{1,60})?")
PLAYING = re.compile(r"(?i)\b(?:buzz\w*|cut|pick|bet|p\.?s)\b|(?:^|, ?)\d{1,3}$|^\d\d?[.)] ")
_LIKE_AN_ANSWER = re.compile(r"\d\d?[.)]|[^\d]{0,80}\b\d{1,3}\W{0,3}$|pass\b|--$", re.I)


def without_footers(lines: Sequence[str], is_list: bool, keeps_cards: bool = False) -> list[str]:
    """`is_list` says that several answers are wanted, so that "--" may stand for a blank.

    `keeps_cards` is for a mail that is meant to have names and addresses in it.
    """
    kept = [_without_device(line) for line in _unsigned(lines, is_list)]
    paragraphs = [_without_legal(list(group)) for _, group in groupby(kept, key=bool)]
    first = next((n for n, paragraph in enumerate(paragraphs) if any(paragraph)), 0)
    return [
        line
        for n, paragraph in enumerate(paragraphs)
        if n <= first or keeps_cards or not _is_business_card(paragraph)
        for line in paragraph
    ]


def _is_business_card(paragraph: Sequence[str]) -> bool:
    """A full name over a way to reach them, with no sign of a move among the lines."""
    if len(paragraph) < 3 or not FULL_NAME.fullmatch(paragraph[0]):
        return False
    return any(map(_CONTACT.search, paragraph)) and not any(map(PLAYING.search, paragraph))


def _unsigned(lines: Sequence[str], is_list: bool) -> Iterator[str]:
    begun = signed = False
    for at, line in enumerate(lines):
        if line == "-- " or (line in ("--", "—", "__") and begun and _signs(lines, at, is_list)):
            signed = True
        elif _POSTSCRIPT.match(line):
            signed = False
        if not signed:
            begun = begun or bool(line)
            yield line


def _signs(lines: Sequence[str], at: int, is_list: bool) -> bool:
    """Whether these dashes are a signature's "-- " that has lost its space."""
    below = [line[:LONGEST_FOOTER] for line in lines[at + 1 : at + 7] if line]
    if not below or _LIKE_AN_ANSWER.match(below[0]):
        return False
    return not is_list or not lines[at - 1] or any(map(_CONTACT.search, below))


def _without_device(line: str) -> str:
    if len(line) <= LONGEST_FOOTER:
        bare = line.lstrip("-–—*_([ ")
        named = _SENT.opening(bare) and _DEVICES.within(bare) and not re.search(r", ?\d+$", bare)
        may_be_move = bare[:3].lower() == "get" and re.search(r"\d", bare)
        if (named and not may_be_move) or _WHOLE_FOOTERS.fullmatch(line):
            return ""
    found = _SENT_FROM_MY.search(line, max(0, len(line) - LONGEST_FOOTER))
    is_footer = found and not re.search(r"[,.:-] ?\D*\d", line[found.start() :])
    return line[: found.start()].rstrip() if found and is_footer else line


def _without_legal(paragraph: list[str]) -> list[str]:
    """A notice runs to the end of its paragraph, and may start in the middle of one."""
    text = " ".join(paragraph)
    if len(text.split()) < SHORTEST_LEGAL or not _LEGAL.within(text):
        return paragraph
    starts = (n for n, line in enumerate(paragraph) if _starts_legal(line))
    start = next(starts, len(paragraph))
    return paragraph[:start] + list(dropwhile(_is_no_move, paragraph[start:]))


def _is_no_move(line: str) -> bool:
    return len(line) > 40 or not PLAYING.search(line)


def _starts_legal(line: str) -> bool:
    if _LEGAL_OPENING.opening(line.lstrip("*[ ")):
        return True
    return _LEGAL.within(line) and not re.search(r"(?i)\bbuzz|, ?\d{1,3}$", line)
