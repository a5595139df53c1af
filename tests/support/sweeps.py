"""Splits a sweep of seeds or cases between CI, which takes a few, and `make test-long`."""

import pytest


def sweep(cases, quick=1):
    """For `parametrize`. All but the first `quick` cases are marked long."""
    cases = list(cases)
    return [*cases[:quick], *(pytest.param(case, marks=pytest.mark.long) for case in cases[quick:])]


@pytest.fixture(params=sweep(["first", "rest"]))
def share(request):
    """For a loop. `make test` takes the first eighth of the seeds, and `test-long` the rest."""

    def of(seeds):
        quick = max(len(seeds) // 8, 1)
        return seeds[:quick] if request.param == "first" else seeds[quick:]

    return of
