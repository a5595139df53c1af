"""Asks random.org for random values, by `generateBlobs` of its JSON-RPC API, release 4.

No message repeats what the server or `requests` said, since either may quote the API key.
"""

import os
import time
from typing import Annotated

import requests
from pydantic import AliasPath, BaseModel, Field, ValidationError

from bot.config.sections import RandomOrg
from bot.config.values import read_text
from bot.errors import UserError

TIMEOUT_SECONDS = 5.0
_BITS = 256
_LONGEST_REPLY = 10_000
_ERRORS = {
    400: "the API key does not exist",
    401: "the API key is not running",
    402: "the API key's allowance of requests is spent",
    403: "the API key's allowance of bits is spent",
}
_Blobs = Annotated[list[Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]], Field(min_length=1)]


class _RpcResponse(BaseModel):
    blobs: _Blobs = Field(default=[], validation_alias=AliasPath("result", "random", "data"))
    error: int | None = Field(default=None, validation_alias=AliasPath("error", "code"))


def fetch(source: RandomOrg, count: int) -> list[str]:
    """Returns values of 32 bytes, in hex. It blocks."""
    params = {"apiKey": _api_key(source), "n": count, "size": _BITS, "format": "hex"}
    call = {"jsonrpc": "2.0", "method": "generateBlobs", "params": params, "id": 1}
    try:
        reply = _RpcResponse.model_validate_json(_post(source.url, call))
    except requests.RequestException:
        raise UserError("it cannot be reached, or did not answer in time") from None
    except ValidationError:
        reply = _RpcResponse()
    if reply.error is not None:
        raise UserError(_ERRORS.get(reply.error, f"it gave error {reply.error}"))
    if not reply.blobs:
        raise UserError("its answer is not what its API describes")
    return [value.lower() for value in reply.blobs]


def _post(url: str, call: object) -> bytes:
    """Reads a byte at a time, since the timeout of `requests` restarts with each one."""
    give_up_at, body = time.monotonic() + TIMEOUT_SECONDS, b""
    with requests.post(
        url, json=call, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
    ) as response:
        if response.status_code != requests.codes.ok:
            raise UserError(f"it answered with HTTP status {response.status_code}")
        for byte in response.iter_content():
            body += byte
            if len(body) > _LONGEST_REPLY or time.monotonic() > give_up_at:
                raise requests.Timeout
    return body


def _api_key(source: RandomOrg) -> str:
    """Reads the key. Errors quote neither setting, in case the key was typed into one."""
    if source.api_key_file:
        try:
            return read_text(source.api_key_file, "api_key_file").strip()
        except UserError:
            raise UserError("the file named by api_key_file cannot be read") from None
    if key := os.environ.get(source.api_key_env, "").strip():
        return key
    raise UserError("there is no API key in the environment variable named by api_key_env")
