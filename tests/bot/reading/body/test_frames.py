"""Banners above a message, signatures below it, and what is wrapped round it."""

import struct
from email import message_from_bytes, policy

import pytest

from bot.cli.cases import wrap
from bot.reading.body.signatures import ending_of
from bot.reading.result import NO_MOVE
from rules.engine.asks import PASS, Choice, Guess, Quiz, Response, TossUp
from tests.support.clients import SUBJECT, TAG, mail, message
from tests.support.parsing import own_words_of, read_mail
from tests.support.paths import ROOT
from tests.support.turns import CUT, CUT_MAIL, QUESTIONS, as_sent

ONE, GUESS = {"q": TossUp("Capital of Peru?")}, {"guess": Guess("How many steps?")}
HIT = {"choice": Choice(("hit", "stand"))}
BANNERS = [
    "You don't often get email from ann@example.org. Learn why this is important",
    "[You don't often get email from a1@example.org. Learn why this is important at\n"
    "https://aka.ms/LearnAboutSenderIdentification ]",
    "CAUTION: This email originated from outside of the organization. Do not click\n"
    "links or open attachments unless you recognize the sender and know the content is\nsafe.",
    "CAUTION: external",
    "⚠ WARNING:\nExternal sender. Please report any suspicious messages to the helpdesk.",
    "*** EXTERNAL EMAIL ***",
    "[EXTERNAL]",
    "OFFICIAL",
    "OFFICIAL-SENSITIVE",
    "Classification: Internal",
    "Sensitivity: Acme Confidential",
    "[Acme Official Use Only - General]",
    "C2 General",
    "UNCLASSIFIED / NON CLASSIFIÉ",
    "Lima, 4\nZjQcmQRYFpfptBannerStart\nThis Message Is From an External Sender\nReport\n"
    "ZjQcmQRYFpfptBannerEnd",
    "CGBANNERINDICATOR\nThis message needs your attention\n* This is their first email to you.\n"
    "Mark Safe Report Phishing\nPowered by Mimecast",
    "Sie erhalten nicht häufig E-Mails von ann@example.org. Erfahren Sie, warum dies wichtig ist",
    "##- Please type your reply above this line -##",
    "This email is confidential and intended solely for the addressee.",
]


def sure(text, asks, name="", **known):
    reading = read_mail(wrap(text, name=name), asks, {}, **known)
    assert not reading.proposed, reading
    assert not reading.remark, reading
    return reading.moves


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize("banner", BANNERS)
def test_a_banner_is_not_the_message(banner, joint):
    assert sure(f"{banner}{joint}Lima, 42", ONE) == {"q": Response("Lima", 42)}
    assert sure(f"{banner}{joint}hit", HIT) == {"choice": "hit"}
    assert sure(f"{banner}{joint}312", GUESS) == {"guess": 312}
    assert own_words_of(wrap(f"{banner}{joint}Message in a Bottle")) == "Message in a Bottle"


@pytest.mark.parametrize("text", ["[EXTERNAL] Lima, 42", "OFFICIAL\n\nLima, 42\n\nOFFICIAL"])
def test_a_label_on_the_line_or_on_both_sides(text):
    assert sure(text, ONE) == {"q": Response("Lima", 42)}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Secret\n42", "Secret"),
        ("Hi,\n\nGeneral, 42", "General"),
        ("SECRET\nbuzz 42", "SECRET"),
        ("Top Secret, 42", "Top Secret"),
        ("Outside of the box, 42", "Outside of the box"),
    ],
)
def test_an_answer_that_could_be_a_label_is_kept(text, answer):
    assert read_mail(wrap(text), ONE, {}).moves == {"q": Response(answer, 42)}


def test_a_label_that_is_an_option_is_kept():
    asks = {"q": Quiz("What kind of school is Eton?", ("Public", "State"))}
    assert read_mail(wrap("Public\n\nAnn"), asks, {}).moves == {"q": Response("A")}


def test_an_answer_under_a_notice_is_kept():
    text = "Hi,\nThis email is confidential and intended only for the addressee.\ncut 5"
    assert sure(text, CUT) == {"cut": 5}


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize("name", ["Xiu Oyelaran", "Oyelaran, Xiu"])
def test_their_name_opens_a_signature(name, joint):
    text = f"312{joint}Xiu Oyelaran\nI work from Monday to Thursday, 9 to 5."
    assert sure(text, GUESS, name) == {"guess": 312}


@pytest.mark.parametrize(
    "below", ["Actually no, make that 400", "When does this round close?", "\nThe link is broken."]
)
def test_what_they_add_under_their_name_is_heard(below):
    reading = read_mail(wrap(f"312\nXiu Oyelaran\n{below}", name="Xiu Oyelaran"), GUESS, {})
    assert reading.remark or reading.moves == {"guess": 400}


MOTTO = "be kind, for everyone is fighting a hard battle\nacme widgets, floor 3"


def test_what_ended_an_earlier_mail_is_a_signature():
    endings = ending_of(f"1. bark, 7\n2. B, 50\n3. pass\n{MOTTO}".splitlines())
    assert sure(f"cut 5\n{MOTTO}", CUT, endings=endings) == {"cut": 5}
    assert sure(MOTTO, CUT, endings=endings) == {}
    moves = sure(f"1. leaf, 9\n2. B, 50\n3. pass\n{MOTTO}", QUESTIONS, endings=endings)
    assert moves == {"q1": Response("leaf", 9), "q2": Response("B", 50), "q3": PASS}


@pytest.mark.parametrize(
    ("last", "asks", "move"),
    [("stand", HIT, "stand"), ("Lima, 42", ONE, Response("Lima", 42)), ("pass", ONE, PASS)],
)
def test_a_move_that_ends_two_mails_is_no_signature(last, asks, move):
    endings = ending_of(["Hello", "OK", last])
    assert list(sure(f"Hi\nOK\n{last}", asks, endings=endings).values()) == [move]


@pytest.mark.parametrize(
    "text",
    [
        "Your ticket number is 48213",
        "Ticket #48213",
        "Request 48213 received. We answer within 24 hours.",
        "Thanks for writing. Case ID: INC0048213",
        "Your reference number is:\n48213",
    ],
)
def test_a_ticket_number_is_no_guess(text):
    raw = mail(text, subject=f"[#48213] Re: {SUBJECT} {TAG}")
    reading = read_mail(raw, GUESS, {})
    assert (reading.moves, reading.problems) == ({}, (NO_MOVE,))


def test_a_guess_sent_through_a_help_desk():
    assert sure("312\n\nTicket #48213", GUESS) == {"guess": 312}


@pytest.mark.parametrize(
    ("body", "typed", "proposed", "remark"),
    [("", "cut 17", False, False), ("", "17", True, False), ("Who leads?", "cut 17", True, True)],
)
def test_the_subject_is_sure_only_if_it_names_the_move(body, typed, proposed, remark):
    raw = mail(body, subject=f"Re: {SUBJECT} {TAG} {typed}")
    reading = read_mail(raw, CUT, {}, as_sent(CUT_MAIL))
    assert (reading.moves, bool(reading.proposed), reading.remark) == (
        {"cut": 17},
        proposed,
        remark,
    )


@pytest.mark.parametrize("asks", [CUT, {}])
def test_a_remark_or_a_yes_is_carried_through(asks):
    assert read_mail(mail("When is the next game?"), asks, {}).remark
    assert read_mail(mail("", subject=f"Re: {SUBJECT} {TAG} who leads?"), asks, {}).remark
    assert not read_mail(mail("Thanks!"), asks, {}).remark
    reading = read_mail(mail("Yes", subject=f"Re: {SUBJECT} {TAG} 17"), asks, {})
    assert (reading.assent, reading.moves) == (True, {})


def only(content, kind, **how):
    made = message("")
    made.set_content(content, *kind.split("/"), **how)
    return made.as_bytes()


def attached(content, *kind, **how):
    made = message("")
    made.add_attachment(content, *kind, **how)
    return made.as_bytes()


def winmail(name, content):
    field = struct.pack("<BII", 1, name, len(content)) + content + bytes(2)
    return only(b"\x78\x9f\x3e\x22\1\0" + field, "application/ms-tnef", filename="winmail.dat")


def in_parts(kind, other):
    made = message("cut 17")
    made.add_attachment(b"0000", "application", other)
    made.set_type(kind)
    return made.as_bytes()


SMIME = (ROOT / "tests/cases/mails/smime-opaque.eml").read_bytes()
SIGNED = message_from_bytes(SMIME, policy=policy.default).get_content()
ARMORED = (
    "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\ncut 17\n- -- \nRoom 12\n"
    "-----BEGIN PGP SIGNATURE-----\n\niHUEARYKAB0W\n=4f7K\n-----END PGP SIGNATURE-----\n"
)
WRAPPED = {
    "inline PGP": mail(ARMORED),
    "inline PGP, flowed": mail(ARMORED, params={"format": "flowed"}),
    "PGP/MIME": in_parts("multipart/signed", "pgp-signature"),
    "S/MIME": SMIME,
    "a text file": attached("cut 17", filename="message.txt"),
    "winmail.dat": winmail(0x0002800C, b"cut 17\0"),
}
SHUT = {
    "inline PGP": (mail("-----BEGIN PGP MESSAGE-----\n\nhQEM\n"), "encrypted_mail"),
    "PGP/MIME": (in_parts("multipart/encrypted", "pgp-encrypted"), "encrypted_mail"),
    "S/MIME": (
        only(SIGNED.replace(b"\1\7\2", b"\1\7\3", 1), "application/pkcs7-mime"),
        "encrypted_mail",
    ),
    "S/MIME cut short": (only(SIGNED[:99], "application/pkcs7-mime"), "damaged_mail"),
    "rich text": (winmail(0x00069003, b"\xff" * 4), "in_winmail"),
    "a picture": (attached(b"photo", "image", "jpeg"), "only_attachments"),
}


@pytest.mark.parametrize("raw", WRAPPED.values(), ids=WRAPPED)
def test_a_wrapped_body_is_read(raw):
    reading = read_mail(raw, CUT, {})
    assert (reading.moves, reading.proposed) == ({"cut": 17}, set())


@pytest.mark.parametrize(("raw", "reason"), SHUT.values(), ids=SHUT)
def test_the_refusal_names_the_cause(raw, reason):
    assert [problem.reason for problem in read_mail(raw, CUT, {}).problems] == [reason]


def test_an_attached_file_holds_no_commands():
    assert own_words_of(attached("cancel", filename="questions.txt")) == ""
