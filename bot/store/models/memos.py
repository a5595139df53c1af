"""Facts about the daemon itself."""

from typing import Any, Literal

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Base

MemoKey = Literal[
    "account",  # whose folders the bookmarks are of
    "bookmarks",  # how far each folder has been read
    "digest",  # the last period and event that a digest covered
    "first_start",
    "followed",  # how far the round posts have told each episode
    "held_answers",  # those of each open home game
    "home",  # on PostgreSQL, where these rows were written
    "home_games",  # the last event when a round post gave their results
    "host_names",  # as each host's own desk mail gives them, and as they have chosen
    "imap",  # the last contact, and any trouble
    "league_sheets",  # whether the host keeps any, and whom they must not bring back
    "league_update",  # what the last sheet left for `league update`
    "list_posts",  # which have come back from the list
    "next_numbers",  # the episode numbers that a host has set, by show
    "notes",  # the hosts' that have yet to be published
    "open_trivia_db",  # the session of `questions fetch`
    "outgrown",  # when the hosts were last told that posts wait for the sending budget
    "pack_order",  # the secret that orders the starter pack here
    "post_switches",  # round posts and the home game, as a host has set them by mail
    "posted_notes",  # the latest that went to the list with no episode, for the site
    "pruned",
    "random_org",  # values that no episode has used yet
    "random_org_asked",
    "restore",  # one that was noticed, and how far recovery has got
    "seen",  # the questions whose answers each host has been mailed
    "shell",  # what `host confirm` would do
    "single_runs",  # whether `run --once` is in use, or when a daemon took over from it
    "smtp",
    "suspensions",  # when the hosts were last told of any
    "takes_owed",  # the episodes that a restore could not yet give a new take
    "today",  # what is said at most once a day, and has been
    "unread_folders",
    "waits",  # of people who have been forgotten, by a keyed hash
    "welcomed",  # the hosts who have had their first desk mail
]


class Memo(Base):
    __tablename__ = "memos"
    key: Mapped[MemoKey] = mapped_column(primary_key=True)
    value: Mapped[dict[str, Any]]
