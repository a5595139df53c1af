import json
from dataclasses import replace
from random import Random

import pytest

from bot.errors import UserError
from bot.fairness import format as record_format
from bot.fairness.terms import terms_of
from bot.fairness.verify import NotVerified
from bot.shows import SHOWS
from rules.engine.chance import commitment
from rules.engine.log import load_entry
from rules.parts.cards import FULL_DECK
from tests.support.paces import QUICKER
from tests.support.records import WITH_CHANCE, check, places, record
from tests.support.sweeps import sweep

every_show = pytest.mark.parametrize("name", SHOWS)
ALTERATIONS = 60  # for each show


def other(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, str):
        return {"AS": "KS"}.get(value, "AS") if value in FULL_DECK else f"{value}x"
    return 0 if value is None else None


def alter(holder, key):
    holder[key] = other(holder[key])


def remove(holder, key):
    del holder[key]


def add(holder, key):
    if isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        holder["extra"] = holder[key]


def retype(holder, key):
    value = holder[key]
    holder[key] = int(value) if isinstance(value, bool) else json.dumps([value])


def entries(data, kind):
    return [entry for entry in data["log"] if entry["kind"] == kind]


@every_show
@pytest.mark.parametrize("seed", sweep(range(4)))
def test_a_true_record_verifies_with_any_number_of_retakes(name, seed):
    data = record(name, seed, retakes=seed)
    assert check(data).events == data["events"]


@pytest.mark.parametrize("name", QUICKER)
def test_an_express_record_verifies_and_not_as_any_other_pace(name):
    data = record(name, retakes=2, pace="express")
    assert check(data).events == data["events"]
    data["log"][0]["pace"] = "written"
    with pytest.raises(NotVerified):
        check(data)


def test_an_answer_that_was_given_ahead_cannot_change_while_it_waits():
    data, seen = record(pace="express"), set()
    answers = (m for e in entries(data, "closed") for m in e["moves"] if "/pairs/" in m["name"])
    for move in (move for move in answers if move["right"] is not None):
        if (move["seat"], move["name"]) in seen:
            move["move"]["buzz"] = move["move"]["buzz"] % 100 + 1
            break
        seen.add((move["seat"], move["name"]))
    with pytest.raises(NotVerified, match="does not repeat"):
        check(data)


@every_show
def test_any_change_to_an_event_or_the_outcome_fails(name):
    """A seeded sample, spread over the kinds of field so that the rare ones get their turn."""
    data, rng, by_kind = record(name, 1, retakes=1), Random(name), {}
    for path, holder, key in places(data):
        if path[0] in ("events", "outcome"):
            kind = data["events"][path[1]]["kind"] if "fields" in path else ""
            names = (part for part in path if isinstance(part, str) and not part.isdigit())
            by_kind.setdefault((kind, *names), []).append((holder, key))
    for found in rng.sample(list(by_kind.values()), min(ALTERATIONS, len(by_kind))):
        holder, key = rng.choice(found)
        before = holder.copy()
        rng.choice((alter, alter, remove, add, retype))(holder, key)
        with pytest.raises(UserError):
            check(data)
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(before)
    assert check(data)


@every_show
def test_a_log_whose_shape_is_changed_fails(name):
    data, rng = record(name, 1, retakes=1), Random(name)
    fields = [
        (holder, key)
        for path, holder, key in places(data["log"])
        if isinstance(holder, dict) and not {"settings", "carried", "move"} & {*path[:-1]}
    ]
    for holder, key in rng.sample(fields, 12):
        before = holder.copy()
        rng.choice((remove, add))(holder, key)
        with pytest.raises(NotVerified):
            check(data)
        holder.clear()
        holder.update(before)


@pytest.mark.parametrize("name", WITH_CHANCE)
@pytest.mark.parametrize("changed", [("secret",), ("commitment",), ("secret", "commitment")])
def test_another_secret_or_commitment_fails_even_if_they_fit_each_other(name, changed):
    forged = {"secret": "ab" * 32, "commitment": commitment("ab" * 32, record(name)["terms"])}
    with pytest.raises(NotVerified, match="hash" if len(changed) == 1 else r"events\[|log\["):
        check(record(name) | {key: forged[key] for key in changed})


@pytest.mark.parametrize("name", WITH_CHANCE)
def test_another_qualifying_entry_fails(name):
    data = record(name)
    data["log"][0]["entries"].reverse()
    with pytest.raises(NotVerified):
        check(data)


@every_show
def test_a_log_cut_short_or_run_on_fails(name):
    data = record(name)
    with pytest.raises(NotVerified, match="stops before"):
        check(data | {"log": data["log"][:-1]})
    with pytest.raises(NotVerified, match="do not expect"):
        check(data | {"log": [*data["log"], data["log"][-1] | {"step": 9999}]})


def test_an_altered_card_is_named():
    data = record()
    path, holder, key = next(p for p in places(data["events"]) if p[1][p[2]] in FULL_DECK)
    true = holder[key]
    alter(holder, key)
    with pytest.raises(NotVerified, match=rf'events\[{path[0]}\].*"{holder[key]}".*be "{true}"'):
        check(data)


def test_every_cut_matters():
    for nth in range(2):
        data = record()
        cuts = [m for step in entries(data, "closed") for m in step["moves"] if m["name"] == "cut"]
        cuts[nth]["move"] = (cuts[nth]["move"] + 1) % 10
        with pytest.raises(NotVerified, match="in the event"):
            check(data)


@pytest.mark.parametrize(
    "change",
    [
        lambda played: played.update(right=not played["right"]),
        lambda played: played["move"].update(buzz=played["move"]["buzz"] % 100 + 1),
        lambda played: played["move"].update(buzz=str(played["move"]["buzz"])),
        lambda played: played["move"].update(answer="Another"),
        lambda played: played["move"].update(extra=1),
        lambda played: played["move"].pop("passed"),
    ],
)
def test_a_change_to_an_answer_that_counted_fails(change):
    data = record()
    first = next(e["fields"] for e in data["events"] if e["kind"] == "toss_up_closed")
    moves = entries(data, "closed")[0]["moves"]
    change(next(m for m in moves if (m["seat"], m["name"]) == (first["recognized"], "q1")))
    with pytest.raises(NotVerified):
        check(data)


def test_a_void_take_is_checked_too():
    data = record(seed=2, retakes=2)
    void = [event for event in data["events"] if event["void"] and "number" in event["fields"]]
    void[0]["fields"]["number"] += 1
    with pytest.raises(NotVerified, match="number"):
        check(data)
    with pytest.raises(NotVerified):
        check(data | {"events": [event for event in data["events"] if not event["void"]]})


def test_a_new_take_needs_a_ruling_to_be_reversed():
    data = record(seed=2, retakes=2)
    alter(entries(data, "retake")[0], "right")
    with pytest.raises(NotVerified, match="reverses no ruling"):
        check(data)
    data = record()
    entries(data, "closed")[0]["take"] = 1
    with pytest.raises(NotVerified, match='extra "take"'):
        check(data)


def without_what_might_be_gained(data):
    """A field with a default, from each sort of thing that a record holds."""
    del data["log"][0]["pace"], data["log"][0]["careers"][0]["wait"]
    del data["log"][0]["settings"]["video_poker"]["flush"], data["outcome"]["carried"]
    del entries(data, "drawn")[0]["questions"][0]["chained"]
    moves = (played for step in entries(data, "closed") for played in step["moves"])
    answer = next(played for played in moves if played["right"] and not played["defaulted"])
    del answer["defaulted"], answer["move"]["passed"]
    start = load_entry(data["log"][0])
    terms = terms_of(data["show"], data["number"], start, start.careers[0])
    return data | {"terms": terms, "commitment": commitment(data["secret"], terms)}


@pytest.fixture(params=["version", "revision"])
def later_release(request, monkeypatch):
    def upgrade():
        if request.param == "version":
            for module in ("bot.fairness.format", "bot.fairness.verify"):
                monkeypatch.setattr(f"{module}.VERSION", record_format.VERSION + 1)
        else:
            show = SHOWS["net-poker"]
            monkeypatch.setitem(SHOWS, show.name, replace(show, revision=show.revision + 1))

    return upgrade


def test_only_an_older_record_may_lack_a_field_that_is_at_its_default(later_release):
    data = without_what_might_be_gained(record())
    with pytest.raises(NotVerified, match="is missing"):
        check(data)
    later_release()
    assert check(data)


@pytest.mark.parametrize(
    "take_out",
    [
        lambda data: data["outcome"].pop("jackpot"),
        lambda data: data["outcome"]["winnings"].popitem(),
        lambda data: data["events"][0]["fields"].pop("entrants"),
    ],
)
def test_an_older_record_may_lack_nothing_else(later_release, take_out):
    take_out(data := record())
    later_release()
    with pytest.raises(NotVerified, match="is missing"):
        check(data)


def test_an_older_records_event_may_lack_a_gained_field_whatever_its_value(later_release):
    data = record()
    closed = (event["fields"] for event in data["events"] if event["kind"] == "toss_up_closed")
    del next(fields for fields in closed if fields["recognized"])["recognized"]
    with pytest.raises(NotVerified, match="is missing"):
        check(data)
    later_release()
    assert check(data)
