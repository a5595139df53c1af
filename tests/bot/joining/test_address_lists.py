"""Addresses as mail programs write them, and as sheets hold them."""

import pytest

from bot.joining.address_lists import read_addresses
from bot.joining.member_sheets import read_members
from bot.joining.pastes import split_paste
from bot.sheets.faults import BadFile

BOTH = [("Ann Lee", "ann@x.org"), ("Bob Roy", "b@y.org")]
BARE = [("", "ann@x.org"), ("", "b@y.org")]


def people(found):
    return [(each.name, each.address) for each in found.people]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee <ann@x.org>, Bob Roy <b@y.org>",
        'To: "Lee, Ann" <Ann@X.org>; "Roy, Bob" <b@y.org>;',
        "Lee, Ann <ann@x.org>; Roy, Bob <b@y.org>",
        "Lee, Ann <ann@x.org>, Roy, Bob <b@y.org>",
        "'Ann Lee' <ann@x.org>\nCc: Bob Roy <b@y.org>",
        "Ann Lee <ann@x.org>; Roy,\nBob <b@y.org>",
        "Ann Lee <\nann@x.org>, Bob Roy\n<b@y.org>",
        'Ann Lee <ann@x.org>, "Bob\nRoy" <b@y.org>',
        "Ann Lee <ann@x.org<mailto:ann@x.org>>; Bob Roy <b@y.org <mailto:b@y.org>>",
        "Ann Lee [mailto:ann@x.org]; Bob Roy<mailto:b@y.org>",
        "ann@x.org (Ann Lee), b@y.org (Bob Roy)",
        "Ann Lee (ann@x.org) and Bob Roy (b@y.org)",
        "Lee, Ann (Sales) <ann@x.org>; Bob Roy, PhD <b@y.org>",
        "1. Ann Lee - ann@x.org\n2. Bob Roy: b@y.org",
        "Ann Lee, ann@x.org\nBob Roy\tb@y.org",
        "ann@x.org, Ann Lee\nb@y.org Bob Roy",
        "=?utf-8?q?Ann_Lee?= <ann@x.org>, “Roy, Bob” <b@y.org>",
        "Ann Lee (ann@x.org) <ann@x.org>; Bob Roy <b@y.org>",
    ],
)
def test_names_and_addresses(text):
    found = read_addresses(text)
    assert (people(found), found.bad) == (BOTH, [])


@pytest.mark.parametrize(
    "text",
    [
        "ann@x.org b@y.org",
        "ann@x.org and b@y.org, please.",
        "ann@x.org<mailto:ann@x.org>;b@y.org<mailto:b@y.org>",
        "'ann@x.org'; \"b@y.org\"",
        "* mailto:ann@x.org\n\n* <b@y.org>.",
        '"ann@x.org" <ann@x.org>, b@y.org <b@y.org>',
    ],
)
def test_addresses_alone(text):
    found = read_addresses(text)
    assert ([("" if "@" in n else n, a) for n, a in people(found)], found.bad) == (BARE, [])


def test_other_scripts():
    found = read_addresses("Zoë Müller <zoe@bücher.example>; 王伟 <wang@x.org>; o'neil@x.org")
    assert people(found) == [
        ("Zoë Müller", "zoe@xn--bcher-kva.example"), ("王伟", "wang@x.org"), ("", "o'neil@x.org"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Cy Young; ann@x.org", "name_alone"),
        ("ann@x.org, cy.example.org", "name_alone"),
        ("Cy Young\nAnn Lee <ann@x.org>", "name_alone"),
        ("ann@x.org, cy@gmail", "bad_domain"),
        ("ann@x.org, cy@@x.org", "malformed_address"),
        ("ann@x.org, Cy <cy.x.org>", "malformed_address"),
        ("ann@x.org, josé@x.org", "not_ascii"),
        ("ann@x.org but not cy@x.org", "odd_words"),
    ],
)
def test_what_cannot_be_read_is_reported(text, reason):
    found = read_addresses(text)
    assert [each.address for each in found.people] == ["ann@x.org"]
    assert [fault.reason for _, fault in found.bad] == [reason]


@pytest.mark.parametrize(
    "signature",
    [
        "\nThanks,\nPat\npat@work.org",
        "\nPat Host\npat@work.org",
        "\n\nPat Host <pat@work.org>",
        "\n\nP. H.\nAcme Ltd\ninfo@work.org",
        "\nAcme Ltd\n1 High Street\ninfo@work.org",
        "\n\nQuizmaster | pat@work.org",
        "\n\nEmail: pat@work.org",
        "\n\nFor any queries write to info@work.org",
    ],
)
def test_a_signature_is_no_part_of_a_paste(signature):
    pasted = "ann@x.org\n\ncy.x.org\n\nBob Roy <b@y.org>"
    assert split_paste(pasted + signature, "Pat Host")[0].strip() == pasted


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email\nAnn Lee,ann@x.org\nBob Roy,b@y.org",
        "Ask pat@work.org\n\nSurname;First name;Address;E-mail\nLee;Ann;1 Rd;ann@x.org\n"
        "Roy;Bob;;b@y.org",
        "First Name,Last Name,E-mail 1 - Label,E-mail 1 - Value,E-mail 2 - Value\n"
        "Ann,Lee,* Home,ann@x.org ::: a2@x.org,a3@x.org\nBob,Roy,,,b@y.org",
        "First Name,Last Name,E-mail Address,E-mail Type,E-mail Display Name\n"
        "Ann,Lee,ann@x.org,SMTP,Ann Lee (ann@x.org)\nBob,Roy,b@y.org,SMTP,b@y.org",
        'Ann Lee <ann@x.org>\n"Roy, Bob" <b@y.org>',
        'ann@x.org,Ann Lee\nb@y.org,"Roy, Bob"',
        "Ann\tLee\tann@x.org\t555\nBob\tRoy\tb@y.org\t556",
        "Name,Email\nLee, Ann,ann@x.org\nBob Roy,b@y.org",
    ],
)
def test_sheets(text):
    found = read_members(text.encode())
    assert (people(found), found.bad) == (BOTH, [])


def test_a_bare_column_and_a_file_with_no_address():
    assert people(read_members(b"ann@x.org\r\nb@y.org\r\n")) == BARE
    assert people(read_members(b"ann at x.org\r\n(b at y.org)\r\n")) == BARE
    with pytest.raises(BadFile, match="no_addresses"):
        read_members(b"Name\nAnn")
