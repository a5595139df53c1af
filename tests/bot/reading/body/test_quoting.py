import pytest

from bot.cli.cases import wrap
from rules.engine.asks import PASS, Exchange, Response
from tests.support import clients
from tests.support.clients import BOT, CLIENTS, GMAIL_SAYS, OUTLOOK_SAYS, mail, marked
from tests.support.parsing import own_words_of, read_mail
from tests.support.turns import CUT, CUT_MAIL, QUESTIONS, QUESTIONS_MAIL, as_sent

ANSWERS = {"q1": Response("bark", 7), "q2": Response("B", 50), "q3": Response("Lima", 99)}
BOTH_WAYS = [
    (client, known)
    for client in CLIENTS
    for known in (True, False)
    if known or client is not clients.unannounced
]


def moves(raw, asks, ours, known=True):
    reading = read_mail(raw, asks, {}, as_sent(ours) if known else ())
    return reading.moves or [problem.reason for problem in reading.problems]


@pytest.mark.parametrize(("client", "known"), BOTH_WAYS)
class TestEveryClient:
    def test_only_the_typed_words_are_found(self, client, known):
        typed = "1. bark, 7\n2. B, 50\n3. Lima, 99"
        sent = as_sent(QUESTIONS_MAIL) if known else ()
        assert own_words_of(client(typed, QUESTIONS_MAIL), sent, QUESTIONS) == typed

    def test_a_quote_alone_is_no_move(self, client, known):
        assert moves(client("", CUT_MAIL), CUT, CUT_MAIL, known) == ["no_move"]
        assert moves(client("", QUESTIONS_MAIL), QUESTIONS, QUESTIONS_MAIL, known) == ["no_move"]

    def test_typing_our_example_is_a_move(self, client, known):
        assert moves(client("Cut 12", CUT_MAIL), CUT, CUT_MAIL, known) == {"cut": 12}
        raw = client("1. Paris, 42\n2. A, 73\n3. pass", QUESTIONS_MAIL)
        example = {"q1": Response("Paris", 42), "q2": Response("A", 73), "q3": PASS}
        assert moves(raw, QUESTIONS, QUESTIONS_MAIL, known) == example


def answered_inside(joint, answers=("bark, 7", "B, 50", "Lima, 99")):
    text = QUESTIONS_MAIL.replace("covering", f"covering{joint}{answers[0]}")
    return text.replace("Milan", f"Milan\n{answers[1]}").replace(
        "Peru?", f"Peru?{joint}{answers[2]}"
    )


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("top", ["", "Hi,\n\nMy answers are below.\n\nSent from my iPad"])
@pytest.mark.parametrize("joint", [" ", " - ", "\n", "\n\n", "\n[Player] "])
@pytest.mark.parametrize(
    "client", [clients.outlook_plain, clients.outlook_desktop, clients.gmail, clients.yahoo]
)
def test_answers_typed_inside_the_quote(client, joint, top, known):
    raw = client(top, answered_inside(joint))
    assert moves(raw, QUESTIONS, QUESTIONS_MAIL, known) == ANSWERS


def test_inline_answers_that_resemble_our_next_words():
    raw = clients.outlook_plain("", answered_inside("\n", ("2, 45", "2. A, 73", "pass")))
    found = own_words_of(raw, as_sent(QUESTIONS_MAIL), QUESTIONS)
    assert found == "1. 2, 45\n\n2. A, 73\n\n3. pass"


@pytest.mark.parametrize("known", [True, False])
def test_answers_between_marked_lines_get_their_numbers(known):
    text = marked(clients.wrapped(QUESTIONS_MAIL, 50))
    text = text.replace("Milan", "Milan\n\nVienna\n\n50\n").replace("Peru?", "Peru?\nLima, 99")
    sent = as_sent(QUESTIONS_MAIL) if known else ()
    assert own_words_of(mail(text), sent, QUESTIONS) == "2. Vienna\n50\n\n3. Lima, 99"


def test_answers_below_the_whole_list_are_not_all_for_the_last():
    quote = marked(QUESTIONS_MAIL.partition("Send your")[0])
    raw = mail(f"{quote}\nbark, 7\nB, 50\nLima, 99")
    assert moves(raw, QUESTIONS, QUESTIONS_MAIL) == ANSWERS


@pytest.mark.parametrize(
    "edited", [CUT_MAIL.replace("as it is.", "as it is. 5 please"), CUT_MAIL + "\ncut 5"]
)
def test_a_move_inside_or_below_an_unmarked_quote(edited):
    assert moves(clients.outlook_plain("Hi,", edited), CUT, CUT_MAIL) == {"cut": 5}


@pytest.mark.parametrize("client", [clients.outlook_plain, clients.gmail_plain])
def test_inline_answers_in_an_earlier_reply_are_not_played_again(client):
    earlier = f"See below.\n\n{OUTLOOK_SAYS}\n\n{answered_inside(' ')}"
    assert moves(client("3. Quito, 5", earlier), QUESTIONS, QUESTIONS_MAIL) == {
        "q3": Response("Quito", 5)
    }


@pytest.mark.parametrize("client", [clients.outlook_plain, clients.unannounced])
@pytest.mark.parametrize(
    "layout",
    [
        lambda text: text.replace("\n1. ", "\n").replace("\n2. ", "\n").replace("\n3. ", "\n"),
        lambda text: text.replace("A) ", "1. ").replace("B) ", "2. ").replace("C) ", "3. "),
        lambda text: text.replace("== ", "").replace(" ==", "").replace("\n", "\n\n").upper(),
        lambda text: " ".join(text.split()),
        lambda text: text.partition("-- ")[0],
    ],
)
def test_our_words_are_known_in_another_layout(client, layout):
    assert (
        own_words_of(client("", layout(QUESTIONS_MAIL)), as_sent(QUESTIONS_MAIL), QUESTIONS) == ""
    )


def test_a_word_under_each_quoted_card():
    hand = {"x": Exchange({1: "QS", 5: "QH", 8: "JD", 14: "QC", 22: "9C"}, 1, 24)}
    raw = mail("> #1: Q♠\nkeep\n> #8: J♦\ndiscard\n\nPick 6")
    assert own_words_of(raw, (), hand) == "keep Q♠\n\ndiscard J♦\n\nPick 6"


INTRODUCTIONS = [
    GMAIL_SAYS,
    f"On Friday, December 25,\n2026 at 9:14 AM, {BOT}\nwrote:",
    "On Fri, 25 Dec 2026, Buzzpost wrote:",
    f"On Fri, 25 Dec 2026 at 09:14, {BOT[:-1]}\n> wrote:",
    f"Le ven. 25 déc. 2026 à 09:14, {BOT} a\nécrit\xa0:",
    f"{BOT} schrieb am Fr., 25.\nDez. 2026, 09:14:",
    f"Am 25.12.26 um 09:14 schrieb {BOT}:",
    f"El vie, 25 dic 2026 a las 9:14, {BOT}\nescribió:",
    f"Op vr 25 dec 2026 om 09:14 schreef {BOT}:",
    f"пт, 25 дек. 2026 г. в 09:14, Buzzpost <\n{BOT[10:]}:",
    f"2026年12月25日(金) 9:14 {BOT}:",
    f"{BOT} 于2026年12月25日周五 09:14写道：",
    f"pe 25. jouluk. 2026 klo 9.14 {BOT} kirjoitti:",
    f"---- On Fri, 25 Dec 2026 09:14:07 +0000 {BOT} wrote ---",
    f"Quoting {BOT}:",
    f"Zitat von {BOT}:",
    "ma 4. tammik. 2027 klo 9.14 Buzzpost (dealer@example.org)\nkirjoitti:",
    f"Missatge de {BOT} del dia dl., 4 de gen. 2027\na les 9:14:",
    f"في الاثنين، ٤ يناير ٢٠٢٧ في ٩:١٤ ص، تمت كتابة ما يلي بواسطة Buzzpost <\n{BOT[10:]}:",
    f"----- Mail original -----\nDe: {BOT}\nEnvoyé: Lundi 4 Janvier 2027 09:14\nObjet: Move 2",
    "Lähettäjä: Buzzpost\nLähetetty: 4. tammikuuta 2027 9:14\nVastaanottaja: Ann\nAihe: Move 2",
    f"---------- Forwarded message ---------\nFrom: {BOT}\nDate: Fri, Dec 25, 2026",
    f"De\xa0: {BOT}\nEnvoyé\xa0: vendredi 25 décembre 2026 09:14\nÀ\xa0: Player\nObjet\xa0: Move 2",
    "*From:* Buzzpost\n*Sent:* 25 December\n*To:* Player\n*Subject:* Step 2",
    f"Saatja: {BOT}\nSaadetud: reede, 25. detsember 2026 09:14\nAdressaat: Player\nTeema: Step 2",
]


@pytest.mark.parametrize("quote", ["Cut 12", "> Cut 12"])
@pytest.mark.parametrize("typed", ["On Golden Pond, 12", "A: July 4, 1776", "2001, 10:30"])
@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_an_introduction_goes_and_the_line_above_it_stays(introduction, typed, quote):
    assert own_words_of(mail(f"{typed}\n{introduction}\n\n{quote}")) == typed


@pytest.mark.parametrize(
    "typed",
    [
        "On Golden Pond, 12",
        "-5",
        "--",
        "Paris, 42\n--\nRome, 12",
        "From: Russia with Love\nBuzz: 12",
        "In 1851 Melville wrote:\nMoby-Dick, 40",
        "L.A. Confidential, 42",
        "Sent from Heaven, 12",
        "Get Carter",
        "Sent by mail, 12",
        "Answer: Lima\nBuzz: 12\nCard: left",
        "Sorry, I sent that last message in error. Please cut 5 for me instead.",
    ],
)
def test_moves_that_look_like_a_clients_words_are_kept(typed):
    assert own_words_of(mail(typed)) == typed


@pytest.mark.parametrize(
    "footer",
    [
        "-- \nFlat 4",
        "\n--\nA. Player\nFlat 4",
        "Sent from my Galaxy S24",
        "\nA. Player\n1200 Example Ave\n555-0150",
        "Sent from Mail<https://example.org/?id=550986> for Windows 10",
        "Von meinem iPhone 15 gesendet",
        "Get Outlook for Android<https://example.org/4>",
        "This email and its 2 attachments are\nconfidential and meant for the intended recipient.",
        "\nExample Ltd is registered in England, no. 12. Registered office: 3 Example Row.",
    ],
)
def test_footers_go(footer):
    assert own_words_of(mail(f"cut 5\n{footer}")) == "cut 5"


def test_a_postscript_below_the_signature_stays():
    assert own_words_of(mail("cut 5\n-- \nFlat 4\nPS make it 6")) == "cut 5\nPS make it 6"


def test_a_reply_between_the_attribution_and_the_quote():
    assert own_words_of(mail(f"{GMAIL_SAYS}\n\ncut 5\n\n{marked(CUT_MAIL)}")) == "cut 5"


@pytest.mark.parametrize("client", CLIENTS)
def test_what_was_added_to_our_mail_on_its_way_is_not_theirs(client):
    delivered = f"{CUT_MAIL}________\nShow mailing list, room 7"
    assert moves(client("", delivered), CUT, CUT_MAIL) == ["no_move"]


@pytest.mark.parametrize("client", [clients.outlook_plain, clients.thunderbird])
@pytest.mark.parametrize("typed", ["", "Lima, 9"])
def test_a_remark_under_the_question_of_an_unknown_mail_is_not_theirs(client, typed):
    ours = "What is the capital of Peru?\n\nTake your time!"
    assert own_words_of(client(typed, ours), (), {"q": QUESTIONS["q3"]}) == typed


def test_a_link_that_the_client_broke_over_lines_is_not_the_players():
    link = "<mailto:dealer@example.org?subject=Re%3A%20Net\n%20Poker&body=\n> stand>"
    quote = f"> Stand {link}\n> Reply soon."
    assert own_words_of(wrap(f"hit\n\nOn Friday, Buzzpost wrote:\n{quote}")) == "hit"
