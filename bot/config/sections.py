"""The config as a whole. config.example.toml describes every key."""

from datetime import time, timedelta
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from bot.config.database import DatabaseUrl
from bot.config.schedule import Schedule, parse_time
from bot.config.servers import Endpoint, Imap, Server
from bot.config.values import (
    Address,
    File,
    Pause,
    Period,
    Section,
    describe_faults,
    lower,
    respelled,
    respelled_for,
)
from bot.shows import SHOWS
from rules.engine.show import Settings, Show


def zone_named(name: str) -> str | None:
    """Finds a zone by full name or city. "EST" and "GMT+2" mislead, so they give None."""
    wanted = name.strip().lower().replace(" ", "_")
    zones = sorted(z for z in available_timezones() if "/" in z or z in ("UTC", "GMT"))
    exact = (zone for zone in zones if zone.lower() == wanted)
    cities = [z for z in zones if z.lower().endswith(f"/{wanted}") and not z.startswith("Etc/")]
    return next(exact, cities[0] if len(cities) == 1 else None)


def _known_zone(name: str) -> str:
    if zone := zone_named(name):
        return zone
    raise ValueError(f'"{name}" is not a time zone such as "America/New_York"')


Zone = Annotated[str, AfterValidator(_known_zone)]


class Bot(Section):
    address: Address
    hosts: Annotated[
        tuple[Address, ...],
        BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    ]
    list_address: Address | None = Field(None, alias="list")
    name: str = "Buzzpost"
    timezone: Zone = "UTC"
    database: DatabaseUrl = Field("sqlite:///buzzpost.db", validate_default=True, repr=False)
    keep_mail: Period = timedelta(days=90)
    plus_addresses: bool = True
    list_copy_within: Pause = timedelta(hours=1)
    trusted_receiver: Annotated[str | None, BeforeValidator(lower)] = None
    templates: File | None = None

    @model_validator(mode="after")
    def _has_its_own_mailbox(self) -> Self:
        if not self.hosts:
            raise ValueError("hosts is empty. Add your own address")
        if self.address in self.usual_recipients:
            raise ValueError("address must be the bot's alone, not also a host's or the list's")
        return self

    @property
    def usual_recipients(self) -> tuple[str, ...]:
        """The hosts, and any list."""
        return (*self.hosts, self.list_address) if self.list_address else self.hosts

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class Times(Section):
    """The time limits of a live episode. `Play` has longer defaults for the others."""

    qualifying: Period = timedelta(minutes=5)
    reply: Period = timedelta(minutes=2)
    ruling: Period = timedelta(minutes=1)
    protest: Pause = timedelta(minutes=5)
    settle: Pause = timedelta(seconds=5)


class Play(Times):
    qualifying: Period = timedelta(days=3)
    reply: Period = timedelta(hours=48)
    ruling: Period = timedelta(hours=24)
    protest: Pause = timedelta(hours=24)
    settle: Pause = timedelta(minutes=5)
    review: Annotated[Literal["doubtful", "all", "none"], BeforeValidator(lower)] = "doubtful"
    deadline_at: Annotated[time | None, PlainValidator(lambda value: parse_time(str(value)))] = None
    second_chance: bool = True
    longest_absence: Pause = timedelta(days=14)


class SendingLimits(Section):
    """How many mails may be sent. 0 is no limit."""

    per_minute: int = Field(default=0, ge=0)
    per_hour: int = Field(default=0, ge=0)
    per_day: int = Field(default=0, ge=0)


class Digest(Section):
    schedule: Annotated[Schedule, PlainValidator(lambda value: Schedule.parse(str(value)))] = (
        Schedule.parse("sunday 18:00")
    )


class Posts(Section):
    rounds: bool = True
    home_game: bool = True


class RandomOrg(Section):
    api_key_env: str = "BUZZPOST_RANDOM_ORG_KEY"
    api_key_file: File | None = None
    url: Endpoint = "https://api.random.org/json-rpc/4/invoke"


class Site(Section):
    folder: File | None = None
    url: str = ""
    show_address: bool | None = None
    """Unset, it is shown unless 0.1.0 ran the show, whose site promised to hold no address."""
    about: str = ""
    join: str = ""

    @field_validator("url")
    @classmethod
    def _a_folder_on_the_web(cls, url: str) -> str:
        if not url.startswith(("https://", "http://")) or set(url) & set(" ?#"):
            raise ValueError('write it like "https://example.org/games/"')
        return url.removesuffix("index.html").rstrip("/") + "/"


class Config(Section):
    bot: Bot
    imap: Imap
    smtp: Server
    play: Play = Play()
    live: Times = Times()
    delivery: SendingLimits = SendingLimits()
    digest: Digest = Digest()
    posts: Posts = Posts()
    site: Site = Site()
    random_org: RandomOrg | None = None
    shows: dict[str, dict[str, Any]] = Field(default_factory=dict)

    @field_validator("imap", "smtp")
    @classmethod
    def _usual_port_and_user(cls, server: Server, info: ValidationInfo) -> Server:
        tls, plain = (993, 143) if info.field_name == "imap" else (465, 587)
        port = server.port or (tls if server.security == "tls" else plain)
        user = server.user or (info.data["bot"].address if "bot" in info.data else "")
        return server.model_copy(update={"port": port, "user": user})

    @field_validator("shows")
    @classmethod
    def _sound_settings(cls, shows: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        shows = respelled(shows, SHOWS)
        for name, settings in shows.items():
            if name not in SHOWS:
                raise ValueError(f'there is no show "{name}". Use {" or ".join(SHOWS)}')
            shows[name] = respelled_for(SHOWS[name].settings, settings)
            try:
                SHOWS[name].settings.model_validate(shows[name])
            except ValidationError as error:
                raise ValueError(f"in {name}, {describe_faults(error)}") from None
        return shows

    def settings(self, show: Show) -> Settings:
        return show.settings.model_validate(self.shows.get(show.name, {}))
