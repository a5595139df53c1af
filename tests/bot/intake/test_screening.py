import pytest

from bot.intake.screening import screen
from tests.support.clients import CLIENTS, OUTLOOK_SAYS, SUBJECT, mail, message
from tests.support.parsing import parsed
from tests.support.turns import CUT_MAIL


def why(raw):
    return screen(parsed(raw))


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("Return-Path: <>", "a bounce"),
        ("X-Failed-Recipients: a@example.org", "a bounce"),
        ("Auto-Submitted: auto-replied (vacation)", "automatic mail"),
        ("X-Apple-Action: VACATION", "automatic mail"),
        ("X-Autoreply: yes", "automatic mail"),
        ("Precedence: bulk", "automatic mail"),
        ("List-Id: <show.example.org>", "list traffic"),
        ("Auto-Submitted: no", None),
        ("X-Auto-Response-Suppress: DR, OOF, AutoReply", None),
        ("Disposition-Notification-To: player@example.org", None),
    ],
)
def test_headers(header, reason):
    assert why(f"{header}\r\n".encode() + mail("cut 4")) == reason


@pytest.mark.parametrize(
    ("subject", "text", "reason"),
    [
        (f"Automatic reply: {SUBJECT}", "Back on the 4th.", "automatic mail"),
        (f"Réponse automatique : {SUBJECT}", "De retour le 4.", "automatic mail"),
        (f"Out of office Re: {SUBJECT}", "I will reply on my return.", "automatic mail"),
        (f"Re: {SUBJECT}", "This is an automated response. Back in 4.", "automatic mail"),
        (f"Undeliverable: {SUBJECT}", CUT_MAIL, "a bounce"),
        ("Delivery Status Notification (Failure)", CUT_MAIL, "a bounce"),
        (f"Read: {SUBJECT}", "Your message\n\n To: A\n\n was read on Friday.", "a read receipt"),
        ("Re: x", f"[like] A reacted to your message:\n____\n{OUTLOOK_SAYS}", "an emoji reaction"),
        ("Re: x", "👍\n\nA Player reacted via Gmail\n<https://example.org>", "an emoji reaction"),
    ],
)
def test_machines_without_a_telling_header(subject, text, reason):
    assert why(mail(text, subject=subject)) == reason


def test_gmails_reaction_in_any_language():
    made = message("👍")
    made.add_alternative('{"emoji": "👍", "version": 1}', "vnd.google.email-reaction+json")
    assert why(made.as_bytes()) == "an emoji reaction"
    forwarding = message("cut 4")
    forwarding.add_attachment(made)
    assert why(forwarding.as_bytes()) is None


@pytest.mark.parametrize(
    "subject",
    [
        "Out of Office, 42",
        f"Out of office: {SUBJECT}",
        "Read: my answer",
        "Undeliverable",
        "Automatic reply, 12",
        "Auto",
        "Returned mail - here is my move again",
        f"Re: Automatic reply: {SUBJECT}",
    ],
)
@pytest.mark.parametrize("text", ["", "Lima, 12", "Cut 4. I will be back on Monday."])
def test_a_subject_that_a_player_could_type_is_answered(subject, text):
    assert why(mail(text, subject=subject)) is None


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("typed", ["cut 4", "👍", "Sorry, I was out of the office. 4"])
def test_ordinary_replies_are_answered(client, typed):
    assert why(client(typed, CUT_MAIL)) is None
