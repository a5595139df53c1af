"""A player's reply as webmail writes it: text and HTML, each with the question quoted below."""

import quopri
from dataclasses import dataclass
from email import message_from_bytes
from email.utils import formatdate, parseaddr
from html import escape

from bot.simulate.demo.writing import type_moves
from bot.simulate.rehearsal.moves import choose_moves
from rules.engine.codec import dump
from tests.bench.peers.post import Letter, new_message_id

# Filled in as text, since the email package would take minutes over a large backlog.
REPLY = """\
From: {question[To]}
To: {question[Reply-To]}
Subject: Re: {question[Subject]}
Date: {date}
Message-ID: {message_id}
In-Reply-To: {question[Message-ID]}
References: {question[Message-ID]}
MIME-Version: 1.0
Content-Type: multipart/alternative; boundary="=_reply"

--=_reply
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: quoted-printable

{text}
--=_reply
Content-Type: text/html; charset=utf-8
Content-Transfer-Encoding: quoted-printable

{html}
--=_reply--
"""
HTML = (
    '<div dir="ltr">{typed}</div><br><div class="gmail_quote"><div class="gmail_attr">{said}<br>'
    '</div><blockquote class="gmail_quote">{quoted}</blockquote></div>'
)


@dataclass(frozen=True)
class Reply(Letter):
    turn: int
    moves: dict
    """What the player meant, as the database should hold it."""


def replies_to(mails, open_turns, rng):
    """One for each open turn that these mails ask about, in the order of the turns."""
    questions = {token_of(mail): mail for mail in (message_from_bytes(m.raw) for m in mails)}
    asked = ((questions[token], turn) for token, turn in open_turns.items() if token in questions)
    return [_reply(question, turn, rng) for question, turn in asked]


def token_of(mail):
    return parseaddr(mail["Reply-To"])[1].partition("@")[0].partition("+")[2]


def _reply(question, turn, rng):
    while not (moves := choose_moves(turn.asks, turn.questions, rng)):
        pass  # every ask was optional, and skipped
    typed = type_moves(turn.asks, moves, rng)
    text, html = (part.get_payload(decode=True).decode() for part in question.get_payload())
    said = f"On {question['Date']}, {question['From']} wrote:"
    quoted_text = "".join(f"> {line}\n" for line in text.splitlines())
    quoted_html = html.partition("<body")[2].partition(">")[2].partition("</body>")[0]
    typed_html = escape(typed).replace("\n", "<br>")
    message_id = new_message_id()
    raw = REPLY.format(
        question=question,
        date=formatdate(),
        message_id=message_id,
        text=_encoded(f"{typed}\n\n{said}\n\n{quoted_text}"),
        html=_encoded(HTML.format(typed=typed_html, said=escape(said), quoted=quoted_html)),
    )
    sender = parseaddr(question["To"])[1]
    return Reply(sender, message_id, raw.replace("\n", "\r\n").encode(), turn.id, dump(moves))


def _encoded(text):
    return quopri.encodestring(text.encode()).decode()
