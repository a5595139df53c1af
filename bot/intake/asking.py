"""Whether a stranger's mail asks about the show.

An answer to spam goes to whoever's address was forged, so it takes evidence: a bare request, a
wish to take part, or a question that names the show. Any sign of spam outweighs them.
"""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from bot.mail.message import Incoming
from bot.phrases import Phrases
from bot.reading.moves.prose import without_sign_off
from bot.reading.parsed import ParsedMail

_MOST_WORDS, _MOST_CHARACTERS, _MOST_LINKS = 250, 20_000, 2
_LINK = re.compile(r"(?i)\b(?:https?://|www\.)\S+")
_CLAUSE_END = re.compile(r"[.,;:!?()\n]| [-–—] | (?:but|so|because|since) ")
_NEXT_CLAUSE = re.compile(r" (?:and|if|as|or|when) ")
_PREFIX = re.compile(r"(?i)^(?:(?:re|fwd?|aw): *|\[[^\]]*\] *)+")
_FLAGGED = re.compile(r"(?i)[\[*{(]+ ?(?:\w+ )?(?:spam|junk|phish\w*)\b")
_SPAM_HEADERS = ("x-spam", "x-spam-flag", "x-spam-status")

_PITCH = Phrases("""
    click here, click the link, click below, special offer, best offer, limited time, discount,
    free spins, casino, bonus code, bitcoin, crypto, invest, investment, loan, usd, for sale,
    million dollars, bank account, wire transfer, inheritance, beneficiary, gift card, gift cards,
    invoice, order today, order now, password, verify your, your account, seo, ranking, backlinks,
    traffic, leads, proposal, partnership, sponsored, guest post, our services, our product,
    our company, our team, our platform, we offer, we provide, we specialize, we can help,
    book a call, quick call, demo, webinar, revenue, marketing, verified contacts, attendee list,
    linkedin, whatsapp, telegram, my cv, my resume, viagra, dating, you have won, you've won,
    claim your, act now, buy now, opt out, my channel, our newsletter, redesign, price list
""")
_OFFERING = re.compile(r"\b(?:(?:would|do) you (?:like|want|need)|we(?:'ve| just| have)|our)\b|\d%")
_REFUSING = re.compile(
    r"\b(?:do not|don'?t|never|no longer|stop)(?: \w+){0,3} "
    r"(?:subscribe|join|play|add|sign|sending)|\bunsubscribe\b"
)
_SHOW = """
    quiz, quizzes, trivia, game show, game shows, gameshow, your show, the show, this show,
    your game, your games, the games, this game, next game, next episode, an episode, contestant,
    contestants, the rules, weekly questions, new members, new players, more player,
    another player, home game, qualifying, your list, waiting list, about joining, to play the
"""
_WANTING = re.compile(
    r"\?|\b(?:how|tell me|more info\w*|interested|curious|keen|(?:like|love|want\w*|wish) to"
    r"|(?:said|told me) to|send me|heard about)\b"
)
_MAYBE_THE_SHOW = Phrases("the game, a game, your page, your site, your website")
_EAGER = Phrases("up for, looks fun, looks like fun, be in, how do i, what do i, how can i")
_REQUESTS = Phrases("""
    subscribe, subscription, join, joining, sign up, signup, signing up, register, registration,
    membership, enrol, enroll, new member, new player, i'm in, i want in, watch, help, info,
    information, more info, details, rules, play, enter, quiz, me too
""")
_OF_A_NEWCOMER = Phrases("how, what, new, i'd, i don't, explain, instructions, thanks, thank you")
_POLITE = """
    please, pls, kindly, hi, hello, hey, there, thanks, thank you, me, us, request, now, too, up,
    yes, cheers, regards, the, to, your, for
"""
_VERB = (
    r"(?:join(?:ing)?|play(?:ing)?|enter(?:ing)?|subscrib(?:e|ing)|sign(?:ing)? up|register"
    r"|tak(?:e|ing) part|participat(?:e|ing)|get (?:involved|started|in|on)|qualify|compete"
    r"|(?:get|receive) (?:the|your) (?:e?mails|posts|questions)"
    r"|have a go|give it a (?:go|try)|(?:be|get) (?:added|included|put)"
    r"|be(?:come|coming)? an? (?:member|player|contestant|part))"
)
_WISH = re.compile(
    r"\b(?:(?:can|could|may|do|does|would|should|might) (?:i|we|one|anyone|someone|my \w+"
    r"(?: and i)?)(?: \w+)?|(?:like|love|wish|allowed|hoping|keen|how|where|late|possible|way|do"
    r"|(?<!who )want(?:s|ing)?) to|wanna|let (?:me|us)|interested in|go about"
    rf"|if (?:i|we) (?:can|could|may|might)) {_VERB}\b"
    r"|\b(?:(?:sign|count|deal|let) (?:me|us) (?:up|in)|put (?:me|us) (?:on|down)|i want in"
    r"|(?:add|subscribe|include|enroll?) (?:me|us|my (?:address|e-?mail|name))"
    r"|(?:room|space) for (?:one|another|me)"
    r"|what(?:'s| is) (?:this|it)(?: all)?|how does (?:this|it)(?: all)? work)\b"
)
_OF_A_WISH = """
    in, on, of, at, with, about, a, an, this, that, it, next, new, one, more, list, mailing, email,
    emails, mail, mails, posts, game, games, show, shows, league, club, group, fun, round, episode,
    season, player, players, member, members, along, again, also, as well, still, here, today,
    sometime, weekly, week, thing, you, guys, all, address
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
    if is_marked_as_spam(mail.headers) or len(mail.body.text) > _MOST_CHARACTERS:
        return False
    subject, body = _PREFIX.sub("", mail.headers.subject), mail.words
    text, links = _LINK.subn(" ", f"{subject}\n{body}".lower().replace("’", "'"))
    if links > _MOST_LINKS or len(text.split()) > _MOST_WORDS or _REFUSING.search(text):
        return False
    show, pitches = Phrases(_SHOW, *titles), sum(map(_PITCH.within, _CLAUSE_END.split(text)))
    lines = without_sign_off([*filter(None, body.splitlines())], [mail.headers.sender_name])
    is_a_request = not _LINK.search(" ".join(lines)) and any(
        _is_only_a_request(line, show) for line in lines[:2]
    )
    if is_a_request or any(_is_a_wish(each, show) for each in _CLAUSE_END.split(_unwrapped(text))):
        return pitches < 2  # anyone may work in marketing
    if _is_only_a_request(subject, show) and not _PITCH.within(" ".join(lines)):
        return _bears_out(subject, " ".join(lines), show)
    if pitches or _OFFERING.search(text):
        return False
    is_eager = _MAYBE_THE_SHOW.within(text) and _EAGER.within(text)
    return is_eager or (show.within(text) and bool(_WANTING.search(text)))


def _bears_out(subject: str, words: str, show: Phrases) -> bool:
    """A subject such as "Help" heads much else, so the words below must fit it, or be few."""
    if "subscribe" in _respelled(subject) or len(words.split()) < 4:
        return True
    return not _OFFERING.search(words) and (show.within(words) or _OF_A_NEWCOMER.within(words))


def _is_only_a_request(line: str, show: Phrases) -> bool:
    """With at most a courtesy, and a show's name and number."""
    words = _respelled(line)
    return _REQUESTS.within(words) and Phrases(_REQUESTS.table, _POLITE, show.table).fill(words)


def _respelled(line: str) -> str:
    words = re.findall(r"[^\W\d]+(?:'\w+)?", line.lower().replace("’", "'"))
    return " ".join("subscribe" if OSA.distance(w, "subscribe") == 1 else w for w in words)


def _unwrapped(text: str) -> str:
    return re.sub(r"(?m)^(.{55,})\n(?=\w)", r"\1 ", text)


def _is_a_wish(clause: str, show: Phrases) -> bool:
    rests = (_NEXT_CLAUSE.split(clause[found.end() :])[0] for found in _WISH.finditer(clause))
    allowed = Phrases(_OF_A_WISH, _POLITE, show.table)
    return any(allowed.fill(re.sub(r"\d", " ", rest)) for rest in rests)
