"""From a message to a reading: a sure move, a proposed one, or none."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz.distance import OSA

from bot.reading.dictionary import is_real
from bot.reading.moves import amounts, choices
from bot.reading.moves.exchange import ExchangePart
from bot.reading.moves.parses import Chart, Parse, ParseOutcome, TooManyParses, best, has, moves
from bot.reading.moves.part import AMEND, RETRACT, TORN, Message, Part
from bot.reading.moves.patterns import words_of
from bot.reading.moves.proposer import propose
from bot.reading.moves.questions import QuestionsPart
from bot.reading.moves.sign_offs import Frame
from bot.reading.moves.tie_breaker import TieBreakerPart
from bot.reading.moves.tokens import LABEL, LINE, Lexeme, tokenize, with_labels, with_labels_apart
from bot.reading.result import NO_MOVE, Problem, Reading
from rules.engine.asks import Ask, Asks, Bet, Illegal, Quiz, Response, TossUp, numbered

MOST_TOKENS = 600
"""A longer message is a letter. It goes to the host, and a move is sought only in its opening."""
_LETTER = Reading(problems=(NO_MOVE,), remark=True)
_PARTS: dict[str, type[Part]] = {
    "guess": amounts.GuessPart,
    "number": amounts.NumberPart,
    "cut": amounts.CutPart,
    "picks": amounts.PicksPart,
    "wager": amounts.WagerPart,
    "exchange": ExchangePart,
    "choice": choices.ChoicePart,
    "card": choices.CardPart,
    "preference": choices.PreferencePart,
}


def read_moves(
    text: str, asks: Asks, held: Mapping[str, Any] | None = None, names: Sequence[str] = ()
) -> Reading:
    """What this reply gives for `asks`, which may be none. `names` may greet or sign it."""
    text = with_labels_apart(text, len(numbered(asks)))
    tokens = tokenize(text)
    if len(tokens) > MOST_TOKENS:
        opening = read_moves(text[: tokens[MOST_TOKENS // 4].start], asks, held, names)
        found = opening.moves if not opening.problems else {}
        return Reading(found, proposed=frozenset(found), remark=True) if found else _LETTER
    message = Message(text, _labelled(list(map(_mended, tokens)), asks), held or {}, _names(names))
    try:
        return _legal(_with_assent(_chart(asks, message)), asks, message.held)
    except TooManyParses:
        return _LETTER


def is_thanks(text: str, names: Sequence[str]) -> bool:
    """Whether it is only thanks and greetings. That is stricter than a courtesy, such as "OK"."""
    return _is_all("just_thanks", text, names)


def is_hello_or_goodbye(text: str, names: Sequence[str]) -> bool:
    return _is_all("just_hello_or_goodbye", text, names)


def _is_all(rule: str, text: str, names: Sequence[str]) -> bool:
    tokens = tokenize(text)
    if not text or len(tokens) > MOST_TOKENS:
        return False
    frame = Frame(Message(text, tokens, {}, _names(names)), frozenset())
    return len(tokens) - 1 in frame.scan.ends(rule, 0)


def _names(names: Sequence[str]) -> frozenset[str]:
    return frozenset(word for word in _words_in(names) if len(word) > 1)


def _with_assent(chart: Chart) -> Reading:
    parses = chart.parses(0).get(len(chart.tokens) - 1, [])
    if (assent := chart.frame.assent(chart.signatures)) is None:
        return _read(chart, parses)
    # To a true-or-false question it is an answer as well. The referee knows which was asked last.
    options = [parse for parse in parses if has(parse, "option") or has(parse, "value")]
    reading = _read(chart, options) if options else Reading(problems=(NO_MOVE,))
    return replace(reading, assent=assent)


def _read(chart: Chart, parses: Sequence[Parse]) -> Reading:
    if any(not moves(parse) for parse in parses):
        return _of_courtesies(chart, parses)
    outcomes = best(parses, chart.parts)
    if outcomes and not outcomes[0].problems and not outcomes[0].doubtful and len(outcomes) == 1:
        return Reading(outcomes[0].moves, () if outcomes[0].moves else (NO_MOVE,))
    if outcomes and not _is_far_fetched(outcomes[0], parses):
        return _of_several(outcomes)
    outcome = propose(chart) or ParseOutcome({}, set(), (), ())
    if not outcome.moves and outcomes and outcomes[0].problems:
        return replace(_of_several(outcomes), remark=True)
    proposed = outcome.moves.keys() - _sure_lines(chart, outcome)
    problems = outcome.problems or (() if outcome.moves else (NO_MOVE,))
    return Reading(outcome.moves, problems, frozenset(proposed), remark=True)


def _of_courtesies(chart: Chart, parses: Sequence[Parse]) -> Reading:
    """It may all be thanks and a signature, but one such as "Lima, 42" may be a move too."""
    evident = [p for p in parses if chart.signatures and (has(p, "paired") or has(p, "label"))]
    if (outcomes := best(evident, chart.parts)) and not outcomes[0].problems:
        return Reading(outcomes[0].moves, proposed=frozenset(outcomes[0].moves))
    return Reading(problems=(NO_MOVE,), remark=all(has(parse, RETRACT) for parse in parses))


def _is_far_fetched(outcome: ParseOutcome, parses: Sequence[Parse]) -> bool:
    """It may have taken a remark for an answer, since any words can be one."""
    refused, doubts, _ = outcome.rank
    in_words = all(has(parse, "words") and not has(parse, TORN) for parse in parses)
    return doubts > 1 or bool(refused and in_words)


def _of_several(outcomes: Sequence[ParseOutcome]) -> Reading:
    """What they agree on is sure. For the rest, the one that says most is proposed."""
    likeliest = max(outcomes, key=lambda outcome: len(str(outcome.moves)))
    found = likeliest.moves
    differ = {name for name in found for each in outcomes if each.moves.get(name) != found[name]}
    proposed = found.keys() if likeliest.problems else differ | likeliest.doubtful
    return Reading(found, likeliest.problems, frozenset(proposed & found.keys()))


def _sure_lines(chart: Chart, proposal: ParseOutcome) -> set[str]:
    """Numbered lines stand apart, if no other line says anything or could be taking them back."""
    signed = min((each.start for each in chart.signatures if each.is_plain), default=MOST_TOKENS)
    sure: set[str] = set()
    for line in (line for line in chart.frame.lines() if line.start < signed):
        parses = chart.parses(line.start).get(line.stop, [])
        if any(not moves(parse) and not has(parse, RETRACT) for parse in parses):
            continue
        keys = [token.key for token in chart.tokens[line.start : line.stop]]
        outcomes = best(parses, chart.parts)
        if keys[0] != LABEL or any(has(parse, AMEND) for parse in parses):
            return set()
        if len(outcomes) == 1 and not outcomes[0].doubtful and not outcomes[0].problems:
            sure |= {n for n, move in outcomes[0].moves.items() if proposal.moves.get(n) == move}
        elif {".", "?", "..."} & set(keys[:-1]) or words_of("about_others") & set(keys):
            return set()
    return sure


def _mended(token: Lexeme) -> Lexeme:
    """A slip in one of the game's own long words, as in "dicard"."""
    near = (w for w in words_of("mistyped") if OSA.distance(w, token.key, score_cutoff=1) == 1)
    meant = next(near, None) if token.kind == "word" and len(token.key) > 4 else None
    return token._replace(key=meant) if meant and not is_real(token.key) else token


def _labelled(tokens: list[Lexeme], asks: Asks) -> list[Lexeme]:
    if questions := numbered(asks):
        buzzing = any(isinstance(ask, TossUp) for ask in questions.values())
        return with_labels(tokens, len(questions), bare=True, skips=not buzzing)
    if choices.is_series(asks):
        numeric = next(iter(asks.values())).kind in ("picks", "number")
        return with_labels(tokens, len(asks), bare=not numeric and LINE in (t.key for t in tokens))
    return tokens


def _words_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(word.key for text in texts for word in tokenize(text) if word.kind == "word")


def _chart(asks: Asks, message: Message) -> Chart:
    offered = (getattr(ask, field, ()) for ask in asks.values() for field in ("options", "on"))
    words = _words_in(option for options in offered for option in options)
    quizzes = [ask for ask in asks.values() if isinstance(ask, Quiz)]
    asides = ["aside"] if quizzes else ["aside", "aside_to_a_move"]
    if all(ask.options for ask in quizzes):
        asides.append("spoken_to")
    return Chart(_parts(asks, message), Frame(message, words), asides)


def _parts(asks: Asks, message: Message) -> list[Part]:
    if choices.is_series(asks):
        return [choices.SeriesPart(asks, message)]
    questions = {name: ask for name, ask in asks.items() if isinstance(ask, Quiz)}
    kinds = _PARTS | {"card": choices.CardBesideAnswersPart} if questions else _PARTS
    places = {n: at for at, n in enumerate(numbered(asks), 1) if n not in questions}
    others = [
        TieBreakerPart({n: a}, message, places[n])
        if n in places
        else kinds[a.kind]({n: a}, message)
        for n, a in asks.items()
        if n not in questions
    ]
    return [QuestionsPart(questions, message, places.values()), *others] if questions else others


def _legal(reading: Reading, asks: Asks, held: Mapping[str, Any]) -> Reading:
    kept, problems = {}, list(reading.problems)
    for name in (name for name in asks if name in reading.moves):
        move, refusal = _legal_part(asks[name], held.get(name), reading.moves[name])
        if move is not None:
            kept[name] = move
        if refusal:
            details = {k: list(v) if type(v) is tuple else v for k, v in refusal.details.items()}
            problems.append(Problem("illegal", refusal.reason, name, details))
    proposed = reading.proposed & kept.keys()
    return replace(reading, moves=kept, problems=tuple(problems), proposed=frozenset(proposed))


def _legal_part(ask: Ask[Any], held: object, move: Any) -> tuple[Any, Illegal | None]:
    """The move, or else its sound part and what was wrong with the rest."""
    refusal = None
    parts = [move]
    if isinstance(move, Response) and move.answer is not None and move.buzz is not None:
        parts += [Response(answer=move.answer), Response(buzz=move.buzz)]
    if isinstance(move, Bet) and move.amount is not None and move.on is not None:
        parts += [Bet(amount=move.amount), Bet(on=move.on)]
    for part in parts:
        try:
            ask.check(ask.merge(held, part))
        except Illegal as illegal:
            refusal = refusal or illegal
        else:
            return part, refusal
    return None, refusal
