import gc

pytest_plugins = [
    "tests.support.databases",
    "tests.support.fixtures_scripted",
    "tests.support.fixtures_servers",
    "tests.support.fixtures_studio",
    "tests.support.postgres",
    "tests.support.stores",
    "tests.support.sweeps",
]


def pytest_collection_finish():
    # The collected tests live to the end, so the collector need not walk them again and again.
    gc.freeze()
    gc.set_threshold(50_000)
