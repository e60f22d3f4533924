from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.sitting", "tests.phones", "tests.rules.invariants")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unskipped(item.config, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unskipped(collector.config, (yield))


def _unskipped(config, report):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test may touch the data or keys of whoever runs it."""
    monkeypatch.setenv("COINBOWL_DATA", str(tmp_path / "default-data"))
    for name in ("COINBOWL_KEY", "COINBOWL_GM_KEY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def sit(tmp_path):
    """Opens a table with these archers and house rules."""
    from tests.sitting import Sitting

    with ExitStack() as opened:

        def open_table(archers=None, *, folder="data", settings=None, **rules):
            table = Sitting(tmp_path / folder, **(settings or {}))
            opened.callback(table.close)
            if rules:
                table.do("set_house_rules", rules=rules)
            for name, arrows in (archers or {}).items():
                table.do("add_character", name=name, arrows=arrows)
            return table

        yield open_table


@pytest.fixture
def table(sit):
    return sit({"Wren": 12})


@pytest.fixture(scope="session")
def browser():
    from tests.phones import chromium

    with chromium() as opened:
        yield opened
