"""Grading a reading against its label, as docs/developing/reading.md does."""

from bot.cli.cases import ReplyCase


def parts(reading):
    """Each value in a reading, by its place, in the form in which it is compared."""
    if not isinstance(reading, dict):
        return {}
    found = {name: value for name, value in reading.items() if name not in ("answers", "proposed")}
    if "discard" in found:
        found["discard"] = set(found["discard"])
    for number, response in enumerate(reading.get("answers", ())):
        for name, value in (response or {}).items():
            found[number, name] = folded(value) if name == "answer" else value
    return found


def folded(answer):
    return "".join(filter(str.isalnum, answer.casefold()))


def outcome(reading, expected):
    got, wanted = parts(reading), parts(expected)
    is_proposed = isinstance(reading, dict) and reading.get("proposed")
    if any(part not in wanted.items() for part in got.items()):
        return "wrong proposal" if is_proposed else "misread"
    return "asked again" if got != wanted else "right proposal" if is_proposed else "right"


def read(ask, text):
    return ReplyCase.model_validate({"ask": ask, "text": text}).result()
