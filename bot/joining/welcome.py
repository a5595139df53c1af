"""What a newcomer is told: whose show this is, and what is open to enter."""

from collections.abc import Sequence

from sqlalchemy import update

from bot.audience.posts import catch_up, open_posts
from bot.joining.adding import drop_queued_posts
from bot.mail.outbox import post
from bot.mail.tokens import new_token
from bot.referee.episodes import episode_facts
from bot.referee.host_names import host_name
from bot.referee.invitations import invitations, open_to_entries
from bot.store.models import Episode, OutboxRow, Person, Post, Token
from bot.store.work import Work
from rules.engine.codec import Json, dump


def about_the_show(work: Work) -> dict[str, Json]:
    """Only what the site would tell anyone."""
    bot, site = work.config.bot, work.config.site
    episodes = [*open_to_entries(work), *map(_answered_by, open_posts(work))]
    return {
        "open": [episode.billing for episode in dict.fromkeys(episodes) if episode],
        "name": bot.name,
        "hosts": [name for host in bot.hosts if (name := host_name(work, host))],
        "about": site.about,
        "url": site.url,
        "has_list": bool(bot.list_address),
        "list_join": site.join if bot.list_address else "",
    }


def send_what_is_open(
    work: Work, people: Sequence[Person], besides: Episode | None = None
) -> dict[str, Json]:
    """Queues the posts that they can still answer. Returns those, and how to enter anything else.

    `besides` is an episode that they are entering already.
    """
    coming: dict[tuple[str, int], Json] = {}
    for each in catch_up(work, people, again=True):
        episode = _answered_by(each)
        if episode and episode is not besides:
            coming[episode.show, episode.number] = episode_facts(episode) | {"names": {}}
        elif episode:
            drop_queued_posts(work, people, each)
    told = {*coming, besides and (besides.show, besides.number)}
    others = (i for i in invitations(work) if _key(i["episode"]) not in told)
    return {
        "coming": list(coming.values()),
        "open": list(others),
    }


def _answered_by(post: Post) -> Episode | None:
    """A round's post is answered in its home game."""
    return post.step.episode if post.step else post.episode


def _key(episode: Json) -> tuple[str, int]:
    return episode["show"], episode["number"]


def welcome(work: Work, people: Sequence[Person], host: str | None) -> None:
    """To those whom a host has added. From the shell, it may have been any of them."""
    if not people:
        return
    tokens = [
        Token(token=new_token(), role="person", address=person.address, issued_at=work.now)
        for person in people
    ]
    work.db.add_all(tokens)
    work.db.flush()
    work.load_people([person.address for person in people])
    hosts = [host] if host else work.config.bot.hosts
    facts = {"by": [host_name(work, each) or each for each in hosts], "show": about_the_show(work)}
    for person, token in zip(people, tokens, strict=True):
        post(work, person.address, "welcome", facts, token=token)
    facts |= send_what_is_open(work, people)  # only now, so that each welcome goes first
    theirs = OutboxRow.token.in_([token.token for token in tokens])
    work.db.execute(update(OutboxRow).where(theirs).values(facts=dump(facts)))
