"""Open Trivia DB's API, as https://opentdb.com/api_config.php describes it.

It keeps to the rate limit, and tries again after a refusal for speed or a broken connection. Any
other trouble is a UserError, which never repeats the server's own words.
"""

import time
from collections.abc import Callable, Mapping
from datetime import datetime
from enum import IntEnum
from typing import Annotated, TypeVar

import requests
from pydantic import BaseModel, Field, ValidationError

from bot.clock import Clock
from bot.errors import Outage, Throttled, UserError
from rules.engine.codec import Json

MOST_AT_ONCE = 50
GAP_SECONDS = 5.25
"""The limit is one request in five seconds, by the server's clock."""
_TRIES, _LONGEST_WAIT, _TIMEOUT = 5, 120, 30
_LARGEST_KB = 500


class Code(IntEnum):
    SUCCESS = 0
    NO_RESULTS = 1
    INVALID_PARAMETER = 2
    TOKEN_NOT_FOUND = 3
    TOKEN_EMPTY = 4
    RATE_LIMIT = 5


class _Coded(BaseModel):
    response_code: int = Code.SUCCESS


class Batch(BaseModel):
    response_code: Code
    results: Annotated[list[Json], Field(max_length=MOST_AT_ONCE)] = []


class _Token(BaseModel):
    token: Annotated[str, Field(pattern="^[!-~]{1,200}$")]


class _Category(BaseModel):
    id: int
    name: Annotated[str, Field(pattern=r"^\P{C}{1,200}$")]


class _Categories(BaseModel):
    trivia_categories: Annotated[list[_Category], Field(min_length=1)]


Shape = TypeVar("Shape", bound=BaseModel)


class TriviaService:
    def __init__(self, url: str, clock: Clock, sleep: Callable[[float], None] = time.sleep) -> None:
        self.url = url.removesuffix("api.php").rstrip("/")
        self.answered_at: datetime | None = None
        self._clock, self._sleep = clock, sleep

    def categories(self) -> dict[int, str]:
        listed = self._ask(_Categories, "api_category.php", {}).trivia_categories
        return {category.id: category.name for category in listed}

    def new_token(self) -> str:
        return self._ask(_Token, "api_token.php", {"command": "request"}).token

    def reset(self, token: str) -> None:
        """If the token has expired meanwhile, the next request for questions says so."""
        self._ask(_Coded, "api_token.php", {"command": "reset", "token": token})

    def questions(
        self, token: str, amount: int, filters: Mapping[str, str], on_loss: Callable[[], None]
    ) -> Batch:
        """`on_loss` is called if an answer went astray, whose questions the token counts as had."""
        query = {"amount": str(amount), **filters, "encode": "base64", "token": token}
        return self._ask(Batch, "api.php", query, on_loss)

    def _ask(
        self,
        shape: type[Shape],
        path: str,
        query: Mapping[str, str],
        on_loss: Callable[[], None] = lambda: None,
    ) -> Shape:
        gap = GAP_SECONDS
        for attempt in range(1, _TRIES + 1):
            self._wait_out(gap)
            try:
                return _parsed(shape, self._get(path, query))
            except Throttled as refusal:
                trouble, gap = str(refusal), max(refusal.wait, GAP_SECONDS * attempt)
            except Outage as outage:
                trouble, gap = str(outage), GAP_SECONDS
                on_loss()
            finally:
                self.answered_at = self._clock.now()
            if gap > _LONGEST_WAIT:
                break
        raise UserError(f"Open Trivia DB, at {self.url}, {trouble}. Try again later.")

    def _wait_out(self, gap: float) -> None:
        if self.answered_at:
            passed = max((self._clock.now() - self.answered_at).total_seconds(), 0)
            self._sleep(max(gap - passed, 0))

    def _get(self, path: str, query: Mapping[str, str]) -> bytes:
        try:
            url = f"{self.url}/{path}"
            with requests.get(url, query, timeout=_TIMEOUT, stream=True) as response:
                _check_status(response)
                return _body(response)
        except requests.exceptions.SSLError:
            raise Outage("did not give a secure connection that I can trust") from None
        except requests.RequestException:
            raise Outage("cannot be reached, or broke off its answer") from None


def _too_fast(wait: float = 0) -> Throttled:
    return Throttled("says that it gets too many requests from this network", wait)


def _check_status(response: requests.Response) -> None:
    status, wait = response.status_code, response.headers.get("Retry-After", "")
    if status == requests.codes.too_many_requests:
        raise _too_fast(float(wait) if wait.isdecimal() else 0)
    if status >= requests.codes.server_error:
        raise Outage(f"is in trouble, with HTTP status {status}")
    if status != requests.codes.ok:
        raise UserError(f"Open Trivia DB refused the request, with HTTP status {status}.")


def _body(response: requests.Response) -> bytes:
    """In small pieces, since the timeout of `requests` restarts with each byte."""
    give_up_at, body = time.monotonic() + _TIMEOUT, bytearray()
    for piece in response.iter_content(32):
        body += piece
        if len(body) > _LARGEST_KB * 1000:
            raise UserError(f"Open Trivia DB's answer is over {_LARGEST_KB} KB, so I stopped.")
        if time.monotonic() > give_up_at:
            raise requests.Timeout
    return bytes(body)


def _parsed(shape: type[Shape], body: bytes) -> Shape:
    try:
        code = _Coded.model_validate_json(body).response_code
        if code == Code.RATE_LIMIT:
            raise _too_fast()
        if code == Code.INVALID_PARAMETER:
            raise UserError("Open Trivia DB calls the request invalid. Its API may have changed.")
        if code not in list(Code):
            raise UserError(f"Open Trivia DB gave the code {code}, which its API does not list.")
        return shape.model_validate_json(body)
    except ValidationError:
        raise UserError(
            "Open Trivia DB's answer is not what its API describes. "
            "Check that this network needs no sign-in, and try again later."
        ) from None
