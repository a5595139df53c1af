"""The figures as Markdown tables, and as JSON."""

import sys
import time
from dataclasses import dataclass
from statistics import median, quantiles
from traceback import format_exc

_FEW = 8
"""With fewer samples than this, the spread is the whole range."""
_DECIMALS = {"ms": 0, "s": 2, "MB": 1}
_MOST_GROWTH = 2
_BEGAN = time.monotonic()


def seconds_spent():
    return round(time.monotonic() - _BEGAN)


def say(words):
    minutes, seconds = divmod(seconds_spent(), 60)
    print(f"{minutes:2}:{seconds:02} {words}", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Failed:
    HEADINGS = "Not measured", "Why"
    title: str
    why: str

    def ratios(self):
        return {}

    def lines(self):
        yield self.title, self.why


def or_failed(title, rows):
    """Yields from a generator, whose failure is one more row, so that the run goes on."""
    try:
        yield from rows
    except Exception as error:
        say(format_exc())
        yield Failed(title, repr(error)[:200].replace("|", r"\|"))


def run_measure(options, measures, name, *given):
    say(f"Measuring {name}, {options.measures.index(name) + 1} of {len(options.measures)}")
    return or_failed(name, getattr(measures, name.replace("-", "_"))(*given))


@dataclass(frozen=True)
class Row:
    HEADINGS = "Measure", "Buzzpost", "Against", "Ratio", "Goal", "Met"
    title: str
    unit: str
    samples: dict
    """Buzzpost's, and those of whatever it is set against."""
    goals: dict
    """The most that Buzzpost's median may be, as a multiple of each other's."""

    def ratios(self):
        ours = median(self.samples["Buzzpost"])
        rivals = (name for name in self.goals if name in self.samples)
        return {name: ours / median(self.samples[name]) for name in rivals}

    def figure(self, name):
        values, decimals = self.samples[name], _DECIMALS[self.unit]
        low, *_, high = quantiles(values) if len(values) >= _FEW else (min(values), max(values))
        middle, low, high = (f"{value:,.{decimals}f}" for value in (median(values), low, high))
        return f"{middle} {self.unit}" + (f" ({low} to {high})" if low != high else "")

    def lines(self):
        ours = self.title, self.figure("Buzzpost")
        if not self.ratios():
            yield *ours, "", "", "", ""
        for name, ratio in self.ratios().items():
            goal = self.goals[name]
            verdict = "met" if ratio <= goal else "not met"
            yield *ours, f"{name}: {self.figure(name)}", f"{ratio:.3f}", f"{goal:.3g}", verdict
            ours = "", ""


@dataclass(frozen=True)
class Timed:
    seconds: float
    mails: int = 1
    size: int = 1
    """Of its output, less any members' copies of a post, or of the input that it is given."""


@dataclass(frozen=True)
class Pair:
    """One command's runs, on the small input and on the large."""

    HEADINGS = "Command", "Small, ms", "Large, ms", "Ratio", "Size grew", "Met"
    title: str
    small: list
    large: list

    def ratios(self):
        small, large = self.small[0], self.large[0]
        grew = max(large.mails / max(small.mails, 1), large.size / max(small.size, 1))
        return {"time": _seconds(self.large) / _seconds(self.small), "output": grew}

    def lines(self):
        ratio, grew = self.ratios().values()
        times = (f"{1000 * _seconds(runs):,.0f}" for runs in (self.small, self.large))
        verdict = "met" if ratio <= max(_MOST_GROWTH, grew) else "not met"
        yield self.title, *times, f"{ratio:.1f}", f"{grew:.1f}" if grew >= 1.5 else "", verdict


def _seconds(runs):
    return median(each.seconds for each in runs)


def as_tables(rows):
    tables = ([row for row in rows if isinstance(row, kind)] for kind in (Row, Pair, Failed))
    return "\n\n".join(_as_table(table) for table in tables if table)


def _as_table(rows):
    headings = rows[0].HEADINGS
    lines = [headings, ["---"] * len(headings), *(line for row in rows for line in row.lines())]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def as_json(rows):
    return [vars(row) | {"ratios": row.ratios()} for row in rows]
