"""Sheets as hosts keep them are read rightly, or else reported."""

from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from bot.leagues.values import figure_in, name_and_address
from bot.sheets.faults import BadRow
from rules.engine.league import Career
from tests.support.leagues import HEADER, bring, careers

ANN = Career(played=9, wins=5, winnings=12500, since_retirement=12500, streak=2)


def imported(store, content, **options):
    def job(work):
        with work.db.begin_nested() as trial:
            found = bring(work, content, **options), careers(work)
            trial.rollback()
        return found

    return store.transact(job)


def workbook(**tabs):
    book, content = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(content)
    return content.getvalue()


def test_amounts():
    for typed in (
        "$12,500", "12.500", "12 500", "12\u202f500 €", "12'500", "12,500.00", "12.500,00", "12.5k",
        "CY$12500", "12500.0", "12,5K", "12.500,-", "USD 12,500",
    ):  # fmt: skip
        assert figure_in("winnings", typed) == 12500, typed
    assert figure_in("winnings", "$ -") == 0
    for typed in ("12.5", "12,50", "1.250k", "-5", "($500)", "1.2E+4", "12,500.500", "5%", "1/2"):
        with pytest.raises(BadRow):
            figure_in("winnings", typed)
    for typed in ("2.000", "$2", "1k", "45292", "yes", "2-1"):
        with pytest.raises(BadRow):
            figure_in("wins", typed)


def test_addresses():
    for typed in (
        "Ann <A@x.org>",
        '"Ann" <mailto:a@x.org>',
        "a@x.org (Ann)",
        "[Ann](mailto:a@x.org)",
    ):
        assert name_and_address(typed) == ("Ann", "a@x.org")
    assert name_and_address("mailto:a@x.org?subject=Hi") == ("", "a@x.org")
    for typed in ("ann lee@x.org", "a@x.org; b@x.org", "b@x.org <a@x.org>", "ann at x.org"):
        with pytest.raises(BadRow):
            name_and_address(typed)


async def test_layouts_give_the_same_league(store):
    figures = ["Total winnings ($)", "# of wins", "Games Played", "Current streak"]
    named = ";".join(figures)
    for content in (
        f"{HEADER}Ann Lee,ANN@x.org,NET POKER,12500,5,9,2,0\nAnn Lee,ann@x.org,,12500,5,9,2,",
        f"Net Poker, 2026\n\nFirst name;Surname;E-mail;{named}\nAnn;Lee;ann@x.org;12.500;5;9;2",
        f"Player;{named};Champion?\nNet Poker\nAnn Lee <ann@x.org>;12.5k;5;9;W2;Y\nTOTAL;12.500;5",
        f"Name;Address;Email;Game;{named}\nAnn Lee;1 High St;ann@x.org;netpoker;12500;5;9;2\n;;;;0",
        workbook(
            People=[["Name", "Email"], ["Ann Lee", "ann@x.org"]],
            NetPoker=[["Name", *figures], ["Ann Lee", 12500.0, 5, 9, 2]],
            Notes=[["To do"]],
        ),
    ):
        report, found = imported(store, content)
        assert list(found) == ["Ann Lee"], report
        assert list(found.values()) == [ANN], report
        assert "I left" not in report


async def test_a_bad_row_is_reported_with_its_cause_and_the_rest_are_taken(store):
    for row, cause in {
        "Bob,,net-poker,5,,,,": "has no address",
        "Ann,,net-poker,5,,,,": "one of several people",
        "Bob,bob@x,net-poker,5,,,,": "not a mail address",
        "Bob,dealer@example.org,net-poker,5,,,,": "my own address",
        "Bob,bob@x.org,Jeopardy,5,,,,": 'no show "Jeopardy"',
        "Bob,bob@x.org,net-poker,12,500,1,2": "one cell or two",
        "Bob,bob@x.org,net-poker,5,0,0,0,0,7": "more cells",
        "Bob,bob@x.org,net-poker,-5,,,,": "below zero",
        "Bob,bob@x.org,net-poker,5,3,2,,": "wins (3) cannot be more",
        "Bob,bob@x.org,net-poker,5,3,3,1,2": "cannot have a wait",
        "Bob,bob@x.org,big-risk,5,3,3,1,": "no returning champion",
    }.items():
        report, found = imported(store, f"{HEADER}Ann,ann@x.org,net-poker,1,,,,\n{row}")
        assert "row 3: " in report and cause in report
        assert list(found) == ["Ann"]
    rows = [["name", "email", "wins"], ["Ann", "a@x.org", date(2026, 1, 2)]]
    assert "cell C2 into a date" in imported(store, workbook(NetPoker=rows))[0]


async def test_a_sheet_that_is_unclear_or_contradicts_itself_changes_nothing(store):
    ann = f"{HEADER}Ann,ann@x.org,net-poker,1,3,3,2,\n"
    for content, cause in {
        f"{ann}Bob,bob@x.org,net-poker,1,3,3,1,": "two champions",
        f"{ann}Bob,,net-poker,1,3,3,1,": "two champions",
        f"{ann}Ann,Ann@X.org,net-poker,2,3,3,2,": "differ in the winnings",
        "name,email,wins\nAnn,ann@x.org,1": "which show",
        "name,email,show,winnings,total winnings\nAnn,ann@x.org,net-poker,1,2": "mean the same",
        "name,email\nAnn,ann@x.org": "no header",
    }.items():
        report, found = imported(store, content)
        assert cause in report and not found


async def test_the_report_says_what_was_understood(store):
    header = "Player,Email,Money,Wins (2024),Champ\n"
    report, found = imported(store, f"{header}Ann,a@x.org,1.2m,7,yes", name="net_poker.csv")
    assert found == {"Ann": Career(1, 1, 1_200_000, since_retirement=0, streak=1)}
    for words in ('winnings from "Money"', "column Wins (2024)", '"1.2m" as 1,200,000'):
        assert words in report
    assert "Ann is the champion" in report and "to have retired" in report


async def test_a_champion_in_a_name_and_figures_below_the_players(store):
    rows = "Ann (champion);a@x.org;3\nAnn;b@x.org;0\nJackpot;$65,000\nNext episode: 213"
    report, _ = imported(store, f"name;email;wins\n{rows}", show="net-poker")
    for words in ("Ann is the champion", "jackpot is CY$65,000", "is #213", "two people: row 3"):
        assert words in report


async def test_a_tab_for_another_show_is_not_taken_for_the_one_in_the_files_name(store):
    header = ["name", "email", "wins"]
    tabs = workbook(NetPoker=[header, ["Ann", "a@x.org", 1]], Wheel=[header, ["Bo", "b@x.org", 1]])
    report, found = imported(store, tabs, name="net-poker.xlsx")
    assert list(found) == ["Ann"] and "the show is missing" in report
