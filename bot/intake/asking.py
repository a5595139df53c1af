"""Whether a stranger's mail asks about the show.

An answer to spam goes to whoever's address was forged, so it takes evidence: a bare request, a
wish to take part, or a question that names the show. Any sign of spam outweighs them.
"""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from bot.mail.message import Incoming
from bot.phrases import Phrases
from bot.reading.parsed import ParsedMail

_MOST_WORDS, _MOST_BESIDE_A_BARE_WORD, _MOST_LINKS = 250, 12, 2
_LINK = re.compile(r"(?i)\b(?:https?://|www\.)\S+")
_CLAUSE_END = re.compile(r"[.,;:!?()\n]| [-–—] | (?:but|so|because|since) ")
_NEXT_CLAUSE = re.compile(r" (?:and|if|as|or|when) ")
_PREFIX = re.compile(r"(?i)^(?:(?:re|fwd?|aw): *|\[[^\]]*\] *)+")
_FLAGGED = re.compile(r"(?i)[\[*{(]+ ?(?:\w+ )?(?:spam|junk|phish\w*)\b")
_SPAM_HEADERS = ("x-spam", "x-spam-flag", "x-spam-status")

_PITCH = Phrases("""
    click here, click the link, click below, special offer, best offer, limited time, discount,
    free spins, casino, jackpots, bonus code, bitcoin, crypto, invest, investment, loan, usd,
    million dollars, bank account, wire transfer, inheritance, beneficiary, gift card, gift cards,
    invoice, payment, password, verify your, your account, seo, ranking, backlinks, traffic, leads,
    proposal, partnership, sponsored, guest post, our services, our product, our company, our team,
    our platform, we offer, we provide, we specialize, we can help, book a call, quick call, demo,
    webinar, revenue, marketing, verified contacts, attendee list, linkedin, whatsapp, telegram,
    my cv, my resume, viagra, dating, you have won, you've won, claim your, act now, buy now,
    to unsubscribe, opt out, my channel, our newsletter, redesign, price list
""")
_REFUSING = re.compile(
    r"\b(?:do not|don'?t|never|no longer|stop)(?: \w+){0,3} (?:subscribe|join|play|add|sign)\b"
    r"|\bunsubscribe\b"
)
_SHOW = """
    quiz, quizzes, trivia, game show, game shows, gameshow, your show, the show, this show,
    your game, your games, the games, this game, next game, next episode, an episode, contestant,
    contestants, the rules, weekly questions, new members, new players, more player,
    another player, home game, qualifying
"""
_WANTING = re.compile(
    r"\?|\b(?:how|tell me|more info\w*|interested|curious|keen|(?:like|love|want|wish) to"
    r"|(?:said|told me) to|send me|heard about)\b"
)
_REQUESTS = Phrases("""
    subscribe, subscription, join, joining, sign up, signup, signing up, register, registration,
    membership, enrol, enroll, new member, new player, i'm in, i want in, watch
""")
_ENQUIRIES = Phrases("help, info, information, more info, details, rules, play, enter")
_POLITE = """
    please, pls, kindly, hi, hello, hey, there, thanks, thank you, me, us, request, now, too
"""
_VERB = (
    r"(?:join(?:ing)?|play(?:ing)?|enter(?:ing)?|subscrib(?:e|ing)|sign(?:ing)? up|register"
    r"|tak(?:e|ing) part|participat(?:e|ing)|get (?:involved|started|in|on)|qualify|compete"
    r"|have a go|give it a (?:go|try)|(?:be|get) (?:added|included|put)"
    r"|be(?:come|coming)? an? (?:member|player|contestant|part))"
)
_WISH = re.compile(
    rf"\b(?:(?:can|could|may|do|does|would|should|might) (?:i|we|one|anyone|someone|my \w+"
    rf"(?: and i)?)(?: \w+)?|(?:like|love|want|wish|hoping|keen|how|where|late|possible|way|do) to"
    rf"|wanna|let (?:me|us)|interested in|go about|if (?:i|we) (?:can|could|may|might)) {_VERB}\b"
    r"|\b(?:(?:sign|count|deal|let) (?:me|us) (?:up|in)|(?:add|subscribe|include|enroll?) (?:me|us)"
    r"|put (?:me|us) (?:on|down)|(?:room|space) for (?:one|another|me)|i want in"
    r"|what(?:'s| is) (?:this|it)(?: all)?|how does (?:this|it)(?: all)? work)\b"
)
_OF_A_WISH = """
    in, on, to, for, of, at, with, up, about, the, a, an, this, that, it, your, next, new, one,
    more, list, mailing, email, mail, game, games, show, shows, league, club, group, fun, round,
    episode, season, player, players, member, members, along, again, also, as well, still, here,
    today, sometime, weekly, thing
"""
"""All that may follow a wish in its clause. Not so in "Can I join you for lunch?"."""


def is_marked_as_spam(mail: Incoming) -> bool:
    """By a filter on its way here, or by its sender as bulk mail."""
    flagged = any(mail.header(name).lower().startswith(("yes", "true")) for name in _SPAM_HEADERS)
    level = mail.header("x-ms-exchange-organization-scl")
    is_bulk = mail.has("list-unsubscribe") or level in ("5", "6", "7", "8", "9")
    return flagged or is_bulk or bool(_FLAGGED.match(mail.subject))


def asks_about_the_show(mail: ParsedMail, titles: Iterable[str]) -> bool:
    """`titles` are the names of the bot and its shows."""
    subject, body = _PREFIX.sub("", mail.headers.subject), mail.words
    if is_marked_as_spam(mail.headers) or len(mail.body.text if not body else "") > 5_000:
        return False
    text, links = _LINK.subn(" ", f"{subject}\n{body}".lower().replace("’", "'"))
    if links > _MOST_LINKS or len(text.split()) > _MOST_WORDS:
        return False
    if _PITCH.within(text) or _REFUSING.search(text):
        return False
    show = Phrases(_SHOW, *titles)
    is_brief = not links and len(body.split()) <= _MOST_BESIDE_A_BARE_WORD
    lines = [subject, *filter(None, body.splitlines())][:3]
    return (
        any(_is_only(_REQUESTS, line, show) for line in lines)
        or any(
            _is_only(_ENQUIRIES, line, show) and (is_brief or show.within(text)) for line in lines
        )
        or any(_is_a_wish(clause, show) for clause in _CLAUSE_END.split(_unwrapped(text)))
        or (show.within(text) and bool(_WANTING.search(text)))
    )


def _is_only(table: Phrases, line: str, show: Phrases) -> bool:
    """One of the table's phrases, with at most a courtesy and a show's name and number."""
    words = re.findall(r"[^\W\d]+(?:'\w+)?", line.lower().replace("’", "'"))
    line = " ".join("subscribe" if OSA.distance(w, "subscribe") == 1 else w for w in words)
    return table.within(line) and Phrases(table.table, _POLITE, show.table).fill(line)


def _unwrapped(text: str) -> str:
    return re.sub(r"(?m)^(.{55,})\n(?=\w)", r"\1 ", text)


def _is_a_wish(clause: str, show: Phrases) -> bool:
    rests = (_NEXT_CLAUSE.split(clause[found.end() :])[0] for found in _WISH.finditer(clause))
    allowed = Phrases(_OF_A_WISH, _POLITE, show.table)
    return any(allowed.fill(re.sub(r"\d", " ", rest)) for rest in rests)
