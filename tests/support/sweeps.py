"""Splits a sweep of seeds or cases: a few for `make test`, and the rest for `make test-slow`."""

import pytest


def sweep(cases, quick=1):
    """For `parametrize`. All but the first `quick` cases are marked slow."""
    cases = list(cases)
    return [*cases[:quick], *(pytest.param(case, marks=pytest.mark.slow) for case in cases[quick:])]


@pytest.fixture(params=sweep(["first", "rest"]))
def share(request):
    """For a loop. The test runs twice: on the first eighth of the seeds, and slowly on the rest."""

    def of(seeds):
        quick = max(len(seeds) // 8, 1)
        return seeds[:quick] if request.param == "first" else seeds[quick:]

    return of
