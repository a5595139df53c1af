"""Open Trivia DB's JSON: one response, several, or only their results, in any of its encodings."""

import html
import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote_plus

from bot.questions.building import build_question
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import Imported
from bot.sheets.faults import BadFile
from bot.sheets.grid import Place
from rules.engine.codec import Json
from rules.engine.questions import Question

CREDIT = (
    "Open Trivia DB (https://opentdb.com), "
    "licensed under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"
)
_OPENING = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["\'}/]|\[\s*\])')
_OWN_KEY = re.compile(r'[{,]\s*"(?:response_code|correct_answer)"\s*:')
_GAP = re.compile(r"[\s,]*")
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")  # "multiple" and "boolean"
_URL_SAFE = re.compile(r"(?:[A-Za-z0-9_.~*+-]|%[0-9A-Fa-f]{2})*")


def recognises(text: str) -> bool:
    return bool(_OPENING.match(text[:1000]) or _OWN_KEY.search(text[:1000]))


def read(imported: Imported, text: str) -> None:
    imported.note("format", name="Open Trivia DB")
    try:
        items = [item for document in _documents(text) for item in _results(document)]
    except json.JSONDecodeError as error:
        raise BadFile("bad_json", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise BadFile("other_json") from None
    if items and not any(isinstance(item, dict) and "correct_answer" in item for item in items):
        raise BadFile("other_json")
    for number, item in enumerate(imported.track(items), 1):
        imported.take(Place("item", number), question_in, item)


def _documents(text: str) -> Iterator[Json]:
    """Each JSON document in the text. The API gives 50 at a time, so people append responses."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        document, at = decoder.raw_decode(text, gap.end())
        yield document


def _results(document: Json) -> Iterator[Json]:
    if isinstance(document, list):
        for part in document:
            yield from _results(part)
    elif isinstance(document, dict):
        fields = {key.strip().lower(): value for key, value in document.items()}
        if "results" in fields or "response_code" in fields:
            yield from _results(fields.get("results") or [])
        else:
            yield fields
    else:
        yield document


def question_in(item: Json) -> Question:
    """From one of a response's results. Raises BadQuestion."""
    if not isinstance(item, dict):
        raise BadQuestion("missing", field="question")
    decoys = item.get("incorrect_answers") or []
    given = [item.get(key) for key in ("question", "correct_answer", "category")]
    given += decoys if isinstance(decoys, list) else [decoys]
    if any(isinstance(value, list | dict) for value in given):
        raise BadQuestion("not_words")
    texts = ["" if value is None else str(value) for value in given]
    try:
        question, answer, theme, *decoys = map(_decoder(item, texts), texts)
    except ValueError:
        raise BadQuestion("garbled", field="text") from None
    return build_question(
        {"question": question, "answer": answer, "theme": theme, "decoys": decoys, "credit": CREDIT}
    )


def _decoder(item: Json, texts: Sequence[str]) -> Callable[[str], str]:
    """Infers the encoding of an item's texts, which a response does not name."""
    if item.get("type") in _BASE64_TYPES:
        return lambda text: b64decode(text, validate=True).decode()
    if all(map(_URL_SAFE.fullmatch, texts)):
        return unquote_plus  # serves for RFC 3986 too, where a real "+" is always escaped
    return html.unescape
