"""Keeps an episode's secrets out of the desk mail of a host who plays in it.

It is done as a mail is rendered, since they may have entered while it was queued.
"""

from collections.abc import Iterable

from bot.mail.outbox import person_token, post
from bot.questions.bank import drawn_by
from bot.questions.rows import duplicate_key
from bot.referee import seen_questions
from bot.referee.episodes import episode_facts, is_open_to_all, under_way
from bot.referee.playing_hosts import played_by, playing
from bot.shows import SHOWS
from bot.simulate.rehearsal.forecast import average_draws
from bot.store.models import RENDER_FAILED, Episode, OutboxRow, Person, Token
from bot.store.work import Work
from rules.engine.codec import Json, load, walk
from rules.engine.questions import Question

_HARMLESS_NOTICES = {
    "all_silent", "away", "bank_empty", "bank_low", "bounced", "entries_wait",
    "host_is_alternate", "keeps_missing", "list_post", "no_longer_live", "opened", "pack_fills_in",
    "plan_seen", "too_few", "undelivered", "withdrew", "withdrew_when_out", "withheld",
}  # fmt: skip
"""Notices that a host may get about an episode that they play. Other kinds are withheld."""
_FAULTS = {"diverged", "fault", "set_aside", "task_failed", RENDER_FAILED}
"""Notices whose `cause` is an exception's text, which may quote a move or an answer."""
_OF_A_QUESTION = {"kind", "text", "answer", "judging"}


def withhold_secrets(work: Work, row: OutboxRow) -> None:
    """Edits a desk mail for a host who plays, and records the questions left in it as seen."""
    if theirs := played_by(work, row.recipient):
        if row.template == "desk":
            _withhold_answers(work, row, theirs)
        elif row.template == "passed_on":
            _withhold_passed_on(work, row, theirs)
        else:
            _withhold_notice(work, row, theirs)
    seen_questions.note(work, row.recipient, {question.id for question in _questions(row.facts)})


def asks_questions(work: Work, episode: Episode) -> bool:
    return episode.show not in SHOWS or bool(average_draws(work, SHOWS[episode.show]))


def _withhold_answers(work: Work, row: OutboxRow, theirs: list[Episode]) -> None:
    answers = []
    for given in row.facts["answers"]:
        if episode := _episode_given_away(work, given, theirs):
            given = {"kind": "desk_withheld", "fields": {"episode": episode_facts(episode)}}
        answers.append(given)
    row.facts = row.facts | {"answers": answers}


def _withhold_notice(work: Work, row: OutboxRow, theirs: list[Episode]) -> None:
    """Withholds a notice or a request for rulings, or hides the cause of a fault."""
    kind = row.facts.get("kind", row.template)
    is_risky = row.episode in theirs and kind not in _HARMLESS_NOTICES
    if kind in _FAULTS:
        row.facts = row.facts | {"fields": row.facts["fields"] | {"cause": "[hidden]"}}
    elif is_risky or _episode_given_away(work, row.facts, theirs):
        row.template, row.facts = "notice", {"kind": "withheld", "fields": {"was": kind}}


def _withhold_passed_on(work: Work, row: OutboxRow, theirs: list[Episode]) -> None:
    """Withholds a passed-on mail, and tells its writer if no host can now read it."""
    at_stake = [work.db.get_one(Episode, id_) for id_ in row.facts["at_stake"]]
    if not any(episode in theirs for episode in at_stake):
        return
    token = work.db.get_one(Token, row.token)
    rivals = set(playing(work, *at_stake))
    address = work.db.get_one(Person, token.correspondent_id).address
    if rivals >= set(work.config.bot.hosts) and row.recipient == work.config.bot.hosts[0]:
        facts = {"kind": "passed_on", "fields": {"outcome": "unheard"}}
        post(work, address, "personal", facts, token=person_token(work, address))
    token.correspondent_id = token.step = None
    row.template, row.facts = "notice", {"kind": "withheld", "fields": {"was": "passed_on"}}


def _episode_given_away(work: Work, facts: Json, theirs: list[Episode]) -> Episode | None:
    """The episode that these facts could give away. Only a question drawn elsewhere is safe."""
    if not (shown := set(map(duplicate_key, _questions(facts)))):
        return None
    if shown <= _at_home(work, theirs):
        return None
    elsewhere = _drawn(work, (episode for episode in under_way(work) if episode not in theirs))
    quizzes = (episode for episode in theirs if asks_questions(work, episode))
    return next((e for e in quizzes if _gives_away(work, e, shown, elsewhere)), None)


def _gives_away(
    work: Work, episode: Episode, shown: set[tuple[str, ...]], elsewhere: set[tuple[str, ...]]
) -> bool:
    """A quiz bars only its own. A host who is shown a home game's can change no more answers."""
    drawn = _drawn(work, [episode])
    if is_open_to_all(episode):
        is_live = episode.phase == "playing" and not episode.is_home_game
        return is_live and not shown.isdisjoint(drawn)
    return not shown <= elsewhere - drawn


def _at_home(work: Work, theirs: list[Episode]) -> set[tuple[str, ...]]:
    """The questions of home games beside these episodes, whose players have had the answers."""
    games = (e for e in under_way(work) if e.is_home_game and e.parent in theirs)
    return _drawn(work, games) - _drawn(work, (e for e in theirs if e.is_home_game))


def _drawn(work: Work, episodes: Iterable[Episode]) -> set[tuple[str, ...]]:
    return {duplicate_key(question) for episode in episodes for question in drawn_by(work, episode)}


def _questions(facts: Json) -> list[Question]:
    """Finds every question in the facts, so that no command has to say what it shows."""
    objects = (each for each in walk(facts) if isinstance(each, dict))
    return [load(Question, each) for each in objects if each.keys() >= _OF_A_QUESTION]
