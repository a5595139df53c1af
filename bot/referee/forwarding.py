"""Which hosts may read a person's words, and the mail that takes the words to them."""

from bot.mail.outbox import exchange_token, post
from bot.referee.episodes import episode_facts, seat_of
from bot.referee.newcomers import why_barred
from bot.referee.playing_hosts import gets_posts, parts_of, playing
from bot.store.models import UNDER_WAY, Episode, Person, StepRow
from bot.store.work import Work
from rules.engine.codec import Json


def hosts_for(work: Work, person: Person, episode: Episode | None) -> list[str]:
    """None who plays against them: any words could hold a move, for any episode of theirs."""
    rivals = playing(work, *_at_stake(work, person, episode))
    return [host for host in work.config.bot.hosts if host not in (*rivals, person.address)]


def may_yet_answer(work: Work, host: str, step: StepRow) -> bool:
    """Whether they get the post of a step that anyone may answer, and are free to."""
    return step.takes_newcomers and gets_posts(work, host) and not why_barred(work, step, host)


def send_to_host(
    work: Work,
    host: str,
    person: Person,
    facts: Json,
    episode: Episode | None,
    step: StepRow | None = None,
) -> None:
    """The host's reply to it goes to that person."""
    seat = seat_of(episode, person.address) if episode else None
    names = episode_facts(episode, to_store=False)["names"] if episode else {}
    about = {
        "player": names[str(seat.seat)] if seat else person.name,
        "seat": seat and seat.seat,
        "at_stake": [each.id for each in _at_stake(work, person, episode)],
    }
    token = exchange_token(work, "desk", host, person, episode, step)
    post(work, host, "passed_on", facts | about, token=token)


def _at_stake(work: Work, person: Person, episode: Episode | None) -> list[Episode]:
    """A reply about one episode is not kept from a host for the sake of a quiz beside it."""
    answered = [episode] if episode and episode.phase in UNDER_WAY else []
    others = (e for e in parts_of(work, person) if not (e.crowd and (answered or e.outcome)))
    return [*dict.fromkeys([*answered, *others])]
