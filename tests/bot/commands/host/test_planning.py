"""Reserving questions from a sheet and at the desk."""

import pytest

from bot.questions.export import as_csv, questions_and_plans
from bot.questions.importing.formats import read_questions
from bot.referee.episodes import under_way
from bot.referee.numbering import set_next_number
from bot.store.models import BankRow, Reservation
from rules.engine.questions import Question
from tests.support.green_room import play, play_on, say
from tests.support.planning import (
    BLOCKS,
    HEADER,
    QUALIFIER,
    choices,
    drawn_by_round,
    load,
    plan_of,
    sheet,
    toss_ups,
)

CAST = "a@example.org, b@example.org, c@example.org"


@pytest.fixture
def run(store):
    return store.run


def tried(work, text):
    """The plan that a sheet makes, and the report. The bank is left as it was."""
    with work.db.begin_nested() as trial:
        said, plan = load(work, text), plan_of(work)
        trial.rollback()
    return plan, said


def number(work, text):
    return next(row.id for row in work.db.query(BankRow) if row.question["text"] == text)


def in_blocks(episode_on, round_on):
    """Each says whether that cell is filled, given the row's place in the sheet and its block."""
    rows = [(round, n, row) for round, rows in BLOCKS.items() for n, row in enumerate(rows)]
    lines = (
        f"{'213' * episode_on(at, n)},{round * round_on(at, n)},{row}"
        for at, (round, n, row) in enumerate(rows)
    )
    return "\n".join([HEADER, *lines])


async def test_a_plan_reads_the_same_however_it_is_written(run):
    def named(episode, *rounds):
        return sheet(dict(zip(rounds, BLOCKS.values(), strict=True)), episode)

    always, first_of_block, once = (lambda at, n: 1), (lambda at, n: not n), (lambda at, n: not at)
    clean = sheet(episode="213")
    heads = [
        f"213,{round},,,,,\n" + "\n".join(f",,{r}" for r in rows) for round, rows in BLOCKS.items()
    ]
    variants = [
        named("#213", "Q", "R1", "R2", "R3"),
        named("Ep. 213", "Qualifying", "1", "2.0", "03"),
        named("Net Poker #213", "The qualifier", "Round One", "2nd round", "Rd. III"),
        clean.replace("episode,", "Show,Episode #,").replace("\n213", "\nnet-poker,213"),
        clean.replace("round 1,First", "R1 Poker Run,First").replace(
            "2,Birds r", "2 toss-ups,Birds r"
        ),
        in_blocks(first_of_block, first_of_block),
        in_blocks(once, first_of_block),
        in_blocks(once, always),
        in_blocks(always, first_of_block),
        "\n".join([HEADER, *heads]),
        clean + "\n,,For any day?,yes please,,,",
    ]
    plan, said = await run(tried, clean)
    assert plan["net-poker", 213, "round 2", "text"] == [f"Birds riddle {n}?" for n in range(1, 7)]
    assert "Round 3, toss-ups: 3 questions on Metals" in said
    assert "That is 2 short" in said
    assert "set net-poker episode 213" in said
    for variant in variants:
        assert (await run(tried, variant))[0] == plan, variant


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("5,round 9,Odd?,one,,,", 'has no round "round 9"'),
        (
            "5,round 1,Owls fly.,True,,,",
            "true-or-false question, and Net Poker's Round 1 asks only",
        ),
        ("5,Poker Run,Odd?,a,,a|b,", "Write Round 1 Poker Run, Round 2"),
        ("soon,round 1,Odd?,one,,,", '"soon" is not an episode'),
    ],
)
async def test_a_row_that_cannot_go_where_it_says_stays_out_with_its_cause(run, row, cause):
    plan, said = await run(tried, f"{sheet(episode='5')}\n{row}")
    assert cause in said
    assert "added 20 questions" in said
    assert sum(map(len, plan.values())) == 20


async def test_an_episode_that_is_past_or_has_no_sure_show_gets_no_plan(run):
    assert "it could be for net-poker" in (await run(tried, sheet({"Q": QUALIFIER})))[1]
    await run(set_next_number, "net-poker", 213)
    assert (await run(tried, sheet({"Q": QUALIFIER}, "213")))[0]
    plan, said = await run(tried, sheet(episode="212"))
    assert not plan
    assert "Net Poker #212 is already past" in said


@pytest.mark.parametrize(
    "text",
    [
        "episode,round,value,question,answer\n4680,1,200,This metal is Sn,What is tin?",
        "Show Number,Round,Question,Answer\n4680,Jeopardy!,This metal is Sn,tin",
        "episode,round,question,answer\n4680,Double Jeopardy!,This metal is Sn,tin",
        "show,episode,question,answer\nFriends,12,Who owns the duck?,Joey",
        "round,question,answer\n1,Capital of Peru?,Lima",
    ],
)
async def test_columns_that_mean_something_else_reserve_nothing(run, text):
    plan, said = await run(tried, text)
    assert not plan
    assert "added 1 question" in said


async def test_rows_with_no_round_are_dealt_out_in_order(run):
    rows = [f"{QUALIFIER[0]}number", *toss_ups("A"), *toss_ups("B"), *choices("C", 6)]
    plan, said = await run(tried, sheet({"": rows}))
    assert not plan  # the quiz asks these kinds too
    assert "quiz" in said.lower()
    plan, _ = await run(tried, sheet({"": rows}, "net-poker 1"))
    assert {slot[2:]: len(texts) for slot, texts in plan.items()} == {
        ("qualifier", "number"): 1,
        **{(f"round {n}", "text"): 5 for n in (1, 2)},
        **{(f"round {n}", "choice"): 2 for n in (1, 2, 3)},
    }


async def test_an_edited_sheet_replaces_its_plan_and_leaves_another_sheets_alone(run):
    def edit(work):
        load(work, sheet({"round 3": choices("Third", 2)}, "net-poker 1"))
        load(work, sheet())
        edited = {"round 1": toss_ups("Birds", 6)[::-1], "round 2": toss_ups("Lakes")}
        said = load(work, sheet(edited).replace(",Birds,", ",Owls,"))
        return plan_of(work), said

    plan, said = await run(edit)
    assert {slot[2:]: texts[0] for slot, texts in plan.items()} == {
        ("round 1", "text"): "Birds riddle 6?",
        ("round 2", "text"): "Lakes riddle 1?",
        ("round 3", "choice"): "Third choice 1?",
    }
    assert "6 questions on Owls" in said
    assert "14 questions of the earlier plan are back in the bank" in said


async def test_an_export_keeps_the_plan(run):
    def round_trip(work):
        load(work, sheet() + "\n,,For any day?,yes please,,,")
        plan, exported = plan_of(work), as_csv(*questions_and_plans(work))
        assert "20 questions are back" in say(work, "release net-poker 1")
        assert not plan_of(work)
        load(work, exported.decode("utf-8-sig"))
        assert plan_of(work) == plan

    await run(round_trip)


def test_an_export_of_the_first_release_is_still_taken_as_it_stands():
    header = "question,answer,kind,theme,options,also,wrong,judging,instructions,chained,clues"
    [(_, question)] = read_questions(
        "", f"{header}\nIs &amp; <i>it</i>?,x,text,,,,,normal,,,".encode()
    ).questions
    assert question == Question("text", "Is &amp; <i>it</i>?", "x")


async def test_only_a_column_named_comment_is_published_and_the_report_says_so(run):
    said = await run(load, "question,answer,comment\nCapital of Peru?,Lima,I was born there.")
    assert "will be PUBLISHED" in said
    assert "Shown to everyone with the answer: I was born there." in said
    said = await run(
        load, "question,answer,Comments,notes\nCapital of Chad?,Ndjamena,too hard,dull"
    )
    assert 'Only a column headed "comment"' in said
    assert "too hard" not in await run(say, "find Chad")
    fixed = f"fix question {await run(number, 'Capital of Chad?')} comment: On the Chari."
    assert "comment: On the Chari." in await run(say, fixed)


async def test_the_desk_reserves_lists_and_releases(run):
    def at_the_desk(work):
        load(work, sheet({"": toss_ups("Rivers")}, ""))
        first = number(work, "Rivers riddle 1?")
        say(work, f"reserve {first + 4}, {first}-{first + 1} for round 2 of Net Poker #7")
        say(work, "add question: Longest? answer: Nile episode: 7 round: R2")
        texts = [f"Rivers riddle {n}?" for n in (5, 1, 2)] + ["Longest?"]
        assert plan_of(work) == {("net-poker", 7, "round 2", "text"): texts}
        assert "asks only qualifying" in say(work, f"reserve {first} for net-poker 7 qualifier")
        assert "has no question 99999" in say(work, "reserve 99999 for net-poker 7 round 1")
        assert "not on Word Bridge" in say(work, "reserve theme word bridge for 7 round 2")
        assert "5 questions on Word Bridge" in say(work, "reserve theme word bridge for 7 round 3")
        assert "chained" in say(work, "reserve theme One Letter Away for net-poker 8 round 2")
        assert "Round 2, toss-ups: 4 questions" in say(work, "plans")
        assert "1 question is back" in say(work, f"release question {first}")
        assert "3 questions are back" in say(work, "release net-poker 7 round 2")
        assert "5 questions are back" in say(work, "release episode 7")
        assert "Nothing is reserved" in say(work, "plans")

    await run(at_the_desk)


async def test_open_names_any_rounds_theme(run):
    def themes(work):
        say(work, "preview net-poker")
        named = "theme In Other Words, round 2 theme = Word Bridge and theme Double Duty for R3"
        assert "has started" in say(work, f"open net-poker with {CAST} {named} express")
        [episode] = under_way(work)
        play_on(work, episode)
        drawn = drawn_by_round(work, episode)
        return [{q.theme for q in drawn[f"round {n}", "text"]} for n in (1, 2, 3)]

    assert await run(themes) == [{"In Other Words"}, {"Word Bridge"}, {"Double Duty"}]


async def test_open_refuses_a_theme_against_the_plan(run):
    await run(load, sheet())
    assert "planned with questions that are not on" in await run(
        say, "open net-poker theme Word Bridge"
    )
    assert not await run(under_way)


async def test_a_plan_can_be_edited_in_play_but_not_for_what_is_drawn(run):
    def edit(work):
        load(work, sheet())
        episode = play(work, "net-poker", until=lambda step: True)
        said = load(work, sheet({"1": toss_ups("Rivers", 6), "2": toss_ups("Lakes")}))
        assert "has already drawn the questions for its Round 1" in said
        play_on(work, episode)
        assert not work.db.query(Reservation).all()
        return drawn_by_round(work, episode)["round 2", "text"][0].text, said

    first, said = await run(edit)
    assert first == "Lakes riddle 1?"
    assert "1 row is in the bank, but not reserved" in said


async def test_a_number_planned_for_a_tie_breaker_is_a_closest_guess(run):
    await run(load, "episode,round,question,answer\nquiz 1,tie-breaker,Legs on a crab?,10")
    assert await run(plan_of) == {("quiz", 1, "tie-breaker", "number"): ["Legs on a crab?"]}
