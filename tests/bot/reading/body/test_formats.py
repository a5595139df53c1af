import logging
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.intake.screening import screen
from bot.mail.message import LARGEST_MAIL
from bot.reading.body import limits
from bot.render.voice import Voice
from rules.engine.asks import TossUp
from tests.support.clients import CLIENTS, OUTLOOK_SAYS, SUBJECT, TAG, gmail, mail, message
from tests.support.parsing import own_words_of, parsed, read_mail
from tests.support.turns import CUT, CUT_MAIL, QUESTIONS, QUESTIONS_MAIL, as_sent

HTML = b"Content-Type: text/html\n\n"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<ol><li>Lima<li><p>Rome</p></ol>", "1. Lima\n2. Rome"),
        ("<ol start=2><li>Lima<li><br><li value=5>Rome</ol>", "2. Lima\n\n5. Rome"),
        ("<ol><li><li>Rome</ol>", "2. Rome"),
        ("<ol type=A><li>Lima</ol><ul><li>Rome</ul>", "A) Lima\n* Rome"),
        ("<table><tr><td><p>1</p><td><p>Lima</p><tr><td>2<td>Rome</table>", "1\tLima\n2\tRome"),
        ("S&atilde;o&nbsp;Paulo &amp;\n Q&diams;", "São Paulo & Q♦"),
        ("cut <b>1</b><i>2</i><!-- 3 -->", "cut 12"),
        ('cut <s>1</s><del>2</del><span style="text-decoration: line-through">3</span>4', "cut 4"),
        ('<p style="DISPLAY: none">1<p hidden>2<p style="font-size:0px">3<p>4', "4"),
        ('<div style="font-size:0"><span style="font-size:0.9em">4</span></div>', "4"),
        ('<blockquote style="margin:0 0 0 40px;border:none">cut 4</blockquote>', "cut 4"),
        ('cut 4<div class="gmail_signature">Flat 9</div>', "cut 4"),
        ('<div class="gmail_signature">cut 4</div>', "cut 4"),
        ('K<img alt="♥" src="cid:1"><img alt="logo 7">', "K♥"),
        ("<pre>Lima\n42</pre>", "Lima\n42"),
    ],
)
def test_html_reads_as_it_shows(html, text):
    assert own_words_of(mail(html=html)) == text


def test_what_was_struck_out_is_not_taken_from_the_plain_version():
    assert own_words_of(mail("cut 3 4", "cut <strike>3</strike> 4")) == "cut 4"


@pytest.mark.parametrize(("delsp", "joint"), [("no", " "), ("yes", "")])
def test_flowed_text_is_joined_but_not_after_a_stray_space(delsp, joint):
    long = "Having thought about it for most of the evening I will say"
    raw = mail(f"{long} \nLima \n42", params={"format": "flowed", "delsp": delsp}, cte="7bit")
    assert own_words_of(raw) == f"{long}{joint}Lima\n42"


@pytest.mark.parametrize(
    ("label", "charset", "text"),
    [
        ("unknown-8bit", "utf-8", "São Paulo"),
        ("us-ascii", "cp1252", "São Paulo"),
        ("iso-8859-1", "cp1252", "O’Hare"),
        ("koi8-r", "koi8-r", "Москва"),
        ("iso-2022-jp", "iso-2022-jp", "東京"),
    ],
)
def test_charsets(label, charset, text):
    raw = f"Content-Type: text/plain; charset={label}\n\n{text}".encode(charset)
    assert own_words_of(raw) == text


@pytest.mark.parametrize("raw", [b"", b"From: a@example.org\n\n", HTML + b"\xef\xbb\xbf"])
def test_an_empty_body_logs_nothing(raw, caplog):
    with caplog.at_level(logging.WARNING):
        assert own_words_of(raw) == ""
    assert not caplog.records


def test_attachments_and_forwarded_mails_are_not_read():
    made = message("cut 4")
    made.add_attachment("cut 5", filename="notes.txt")
    made.add_attachment(message("cut 6"))
    made.add_attachment(bytes(6_000_000), "image", "jpeg", filename="photo.jpg")
    assert own_words_of(made.as_bytes()) == "cut 4"


def test_text_split_round_a_photo_is_joined():
    made = message("1. Lima, 4")
    made.add_attachment(b"photo", "image", "jpeg", filename="photo.jpg", disposition="inline")
    made.add_attachment("2. Rome, 5", disposition="inline")
    assert own_words_of(made.as_bytes()).split() == "1. Lima, 4 2. Rome, 5".split()


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    ("subject", "cut"),
    [
        (f"Re: {SUBJECT} {TAG} cut 17", 17),
        (f"17 Re: {SUBJECT} {TAG}", 17),
        (f"Re: {SUBJECT} - 17 {TAG}", 17),
        (f"Re: cut 17 {TAG}", 17),
        ("cut 17", 17),
        (f"Re: {SUBJECT} {TAG}", None),
        (f"{SUBJECT} {TAG}", None),
        (f"[EXTERNAL] AW: Re[2]: {SUBJECT} [ref abcdefgh23", None),
        ("Re: Net Poker #1: your mo", None),
        (f"Re: Net Poker #1: got your move (step 2) {TAG}", None),
    ],
)
def test_a_move_in_the_subject(subject, cut, known):
    raw = mail("Sent from my iPhone", subject=subject)
    assert read_mail(raw, CUT, {}, as_sent(CUT_MAIL) if known else ()).moves.get("cut") == cut


def test_the_body_comes_before_the_subject():
    assert read_mail(mail("cut 4", subject="cut 17"), CUT, {}).moves == {"cut": 4}


@pytest.mark.parametrize("subject", ["Net Poker", f"Re: Odg: {SUBJECT}", f"Away Re: {SUBJECT}"])
def test_a_title_or_prefix_is_not_an_answer(subject):
    asks = {"q": TossUp("What is the capital of Peru?")}
    assert not read_mail(mail("", subject=subject), asks, {}, as_sent(CUT_MAIL)).moves


def nested(depth):
    opening = b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n"
    return b"".join(opening % (n, n) for n in range(depth)) + b"\ncut 4"


def in_parts(count):
    return nested(1) + b"\n--b0\nContent-Type: image/png\n\nx" * (count - 1)


PAST_A_LIMIT = [
    ("mail_too_large", lambda: b"\ncut 4" + b" " * LARGEST_MAIL),
    ("mail_too_large", lambda: b"\ncut 4" + b"\n" * limits.MOST_LINES),
    ("nested_too_deep", lambda: nested(limits.DEEPEST_MIME + 1)),
    ("too_many_parts", lambda: in_parts(limits.MOST_PARTS + 1)),
    ("html_too_complex", lambda: HTML + b"cut 4" + b"<div>" * (limits.DEEPEST_HTML + 1)),
    ("html_too_complex", lambda: HTML + b"cut 4" + b"<br>" * (limits.MOST_TAGS + 1)),
    ("html_too_complex", lambda: HTML + b"<span><div></span></div>" * limits.DEEPEST_HTML),
    ("text_too_long", lambda: b"\ncut 4\n>" + b"x" * limits.LONGEST_TEXT),
    ("too_many_words", lambda: b"\ncut 4 " + b"x" * limits.LONGEST_OWN_WORDS),
    ("damaged_mail", lambda: b"Content-Type: text/plain; charset*=a; charset*0=b\n\ncut 4"),
]


@pytest.mark.parametrize(("reason", "make"), PAST_A_LIMIT)
def test_past_a_limit_nothing_is_read_and_the_refusal_has_words(reason, make):
    raw = make()
    reading = read_mail(raw, CUT, {})
    (problem,) = reading.problems
    assert (reading.moves, problem.reason, own_words_of(raw)) == ({}, reason, "")
    assert "I took nothing" in Voice()[f"problem_{reason}"](problem.details)


def test_up_to_the_limits_all_is_read():
    thread = f"\n\n{OUTLOOK_SAYS}\n\n{CUT_MAIL}" * 100
    deep = HTML + b"<div>" * limits.DEEPEST_HTML + b"cut 4"
    photo = mail(html=f'cut 4<img src="data:image/jpeg;base64,{"A" * 5_000_000}">', cte="base64")
    within = [nested(limits.DEEPEST_MIME), in_parts(limits.MOST_PARTS), deep, photo]
    for raw in (*within, gmail("cut 4", thread)):
        assert read_mail(raw, CUT, {}, as_sent(CUT_MAIL)).moves == {"cut": 4}


SCRAPS = [
    *(client("1. bark, 7", QUESTIONS_MAIL) for client in CLIENTS),
    nested(3),
    EmailMessage().as_bytes(),
]
SPLICES = st.binary(max_size=12) | st.sampled_from(
    b"""\n \r > \n> <ol> <li> <td> </div> <frameset> <blockquote> &#xD800; ; = " *= *0*= \xff \0
    charset=utf-7 charset=idna =?utf-8?b? x-uuencode message/rfc822 From: wrote: --""".split(b" ")
)


@st.composite
def damaged_mails(draw):
    raw = draw(st.sampled_from(SCRAPS))
    for _ in range(draw(st.integers(0, 6))):
        at = draw(st.integers(0, len(raw)))
        raw = raw[:at] + draw(SPLICES) + raw[at + draw(st.integers(0, 30)) :]
    return raw


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.binary() | damaged_mails(), st.sampled_from([(), as_sent(QUESTIONS_MAIL)]))
@pytest.mark.slow
def test_no_bytes_crash_the_reader(raw, sent):
    screen(parsed(raw))
    reading = read_mail(raw, QUESTIONS, {}, sent)
    assert reading.moves or reading.problems
    assert own_words_of(raw, sent).encode().decode() == own_words_of(raw, sent)
    for name, move in reading.moves.items():
        QUESTIONS[name].check(move)
