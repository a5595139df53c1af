"""Posts when players are seated, when rounds end and when an episode does, with the home game.

It reads what an episode has stored since its last post, so play never waits for it. Rounds that
end together share a post.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from sqlalchemy import func, select

from bot.audience.posts import publish
from bot.referee import following, home_games, open_posts, timers
from bot.referee.episodes import episode_facts
from bot.referee.following import Following
from bot.referee.held_answers import Veil
from bot.referee.journal import PUBLIC
from bot.referee.qualifying import casting
from bot.referee.retakes import Retaken
from bot.render.digest_size import shortened
from bot.render.post_size import fits_a_post
from bot.render.rounds import RoundStart, round_starts
from bot.render.stories import home_game_stories, round_story
from bot.shows import SHOWS
from bot.store.models import UNDER_WAY, Episode, EventRow, StepRow
from bot.store.restores import is_recovering
from bot.store.work import Work
from rules.engine.casting import LowestUniqueBid, Seated
from rules.engine.codec import Json, dump


def post_rounds(work: Work) -> None:
    """Posts what is due. An episode that is first met in mid-play is followed from there."""
    if is_recovering(work):
        return
    known, kept = following.followed(work), {}
    has_posts, has_home_games = following.is_on(work, "rounds"), following.has_home_games(work)
    for episode, latest in _with_latest_events(work, list(known)):
        was = known.get(episode.id)
        if was or _is_a_main_show(episode):
            first = Following(latest, latest, episode.phase != "qualifying", None)
            now = _follow(work, episode, was or first, latest, has_posts, has_home_games)
            if episode.phase in UNDER_WAY:
                kept[episode.id] = now
    following.keep(work, kept)


def _with_latest_events(work: Work, ids: list[int]) -> list[tuple[Episode, int]]:
    latest = select(func.max(EventRow.id)).filter_by(episode_id=Episode.id).scalar_subquery()
    wanted = Episode.phase.in_(UNDER_WAY) | Episode.id.in_(ids)
    found = select(Episode, latest).where(wanted, Episode.show.in_(SHOWS), ~Episode.is_home_game)
    return [(episode, id_) for episode, id_ in work.db.execute(found.order_by(Episode.id))]


def _is_a_main_show(episode: Episode) -> bool:
    """An audience game is news for the digest, and a quiz has posts of its own."""
    how = casting(episode)
    return not (episode.parent_id or how.is_open or isinstance(how, LowestUniqueBid))


def _follow(
    work: Work, episode: Episode, was: Following, latest: int, has_posts: bool, has_home_games: bool
) -> Following:
    now = replace(was, seen=latest)
    if episode.crowd or not has_home_games:
        now = replace(now, kept_after=None)
    elif now.kept_after is None:
        now = replace(now, kept_after=latest)
    if episode.phase == "qualifying" or episode.crowd or not has_posts:
        return replace(now, told=latest, seated=episode.phase != "qualifying")
    if latest > was.seen and (through := _post_if_due(work, episode, now)):
        kept_after = now.kept_after and max(now.kept_after, through)
        return replace(now, told=through, seated=True, kept_after=kept_after)
    return now


def _post_if_due(work: Work, episode: Episode, at: Following) -> int | None:
    """Returns the last event that the post told of, if there was one."""
    fresh = work.db.scalars(PUBLIC.filter_by(episode_id=episode.id).where(EventRow.id > at.told))
    events, starts = fresh.all(), round_starts(work, episode)
    ended = [one for one, after in pairwise(starts) if after.after > at.told]
    seated = next((event for event in events if event.kind == Seated.kind), None)
    if episode.phase == "cancelled" and at.seated:
        occasion, through, ended = "cancelled", at.seen, []
    elif episode.outcome and any(event.scripted for event in events):
        occasion, through, ended = "over", at.seen, [*ended, *starts[-1:]]
    elif ended:
        occasion, through = "round", starts[-1].after
    elif episode.phase == "playing" and not at.seated:
        occasion, through = "seated", seated.id if seated else events[-1].id
    else:
        return None
    # The last post has told how this round opens.
    since = at.told + any(start.opening == at.told + 1 for start in starts) * at.seated
    facts = {
        "occasion": occasion,
        "ended": [each.name for each in ended],
        "next": starts[-1].name if starts and episode.phase == "playing" else None,
        "next_opens": _opening(work, episode, events, starts),
        "corrects": _undoes_a_post(work, episode, events, at.told),
        "stories": [round_story(work, episode, since, through), *_home_results(work)],
    }
    after = None if occasion == "cancelled" else at.kept_after
    home_step = _home_game(work, episode, ended, after, through) if after else None
    _publish(work, episode, facts, home_step)
    return through


def _opening(
    work: Work, episode: Episode, events: Sequence[EventRow], starts: Sequence[RoundStart]
) -> list[Json]:
    """The headline, if there is one, that opens the round to come."""
    coming = starts[-1].opening if starts and episode.phase == "playing" else None
    return [Veil(work).fact(event) for event in events if event.id == coming and event.headline]


def _undoes_a_post(work: Work, episode: Episode, events: Sequence[EventRow], told: int) -> bool:
    retaken = [event.fields["step"] for event in events if event.kind == Retaken.kind]
    steps = select(StepRow.id).filter_by(episode_id=episode.id).where(StepRow.number.in_(retaken))
    return bool(retaken and work.db.scalar(steps.where(StepRow.after_event < told).limit(1)))


def _home_results(work: Work) -> list[Json]:
    """Of the home games that have closed since a round post or a digest last went."""
    since = max(work.recall("home_games").get("event", 0), work.recall("digest").get("event", 0))
    work.remember("home_games", event=work.db.scalar(select(func.max(EventRow.id))))
    return home_game_stories(work, since)


def _home_game(
    work: Work, episode: Episode, ended: Sequence[RoundStart], after: int, through: int
) -> StepRow | None:
    """It is named for the rounds that asked questions."""
    if not (paper := home_games.paper_of(work, episode, after, through)):
        return None
    ends = [*(each.after for each in ended[1:]), through]
    asking = (
        each.name
        for each, end in zip(ended, ends, strict=False)
        if not ended[1:] or home_games.paper_of(work, episode, max(each.after, after), end)
    )
    return home_games.open_home_game(work, episode, " and ".join(asking), paper, after, through)


def _publish(work: Work, episode: Episode, facts: Json, home_step: StepRow | None) -> None:
    """The copies of those who are on stage do not invite them."""
    offer, timer, stage = None, None, {seat.person_id for seat in episode.seats}
    if home_step:
        game = home_step.episode
        offer = open_posts.call_facts(home_step) | {"episode": episode_facts(game)}
        timer, stage = timers.shared_timer(game), open_posts.on_stage(work, game)
    facts = dump(facts | {"home_game": offer, "episode": episode_facts(episode)})
    facts = shortened(facts, partial(fits_a_post, work, "round"))
    seated = {id_: {"on_stage": True} for id_ in stage}
    publish(work, "round", "round", facts, episode, step=home_step, timer=timer, own_facts=seated)
