import re
from contextlib import ExitStack

import pytest

from companion.archive.archive import Archive
from companion.table.table import Table
from companion.web.key import TableKey
from companion.web.server import Server
from tests.browser.chromium import PHONE, find_chromium, launch
from tests.web.tables import ToldFish

PATIENCE_MILLISECONDS = 40_000
UNHURRIED = """{
    let taps = 0;
    addEventListener("click", (event) => {
        const alone = { detail: { value: 1 }, timeStamp: { value: event.timeStamp + 1000 * (taps += 1) } };
        if (event.pointerType === "touch") Object.defineProperties(event, alone);
    }, true);
}"""
"""A test taps faster than a person, and the page would take two of its taps near one spot for a double tap."""


@pytest.fixture(scope="session")
def playwright():
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not find_chromium():
        pytest.skip("needs Chromium on the PATH")
    api.expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with api.sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def serve():
    """Starts a table and serves it on loopback; gives the server."""
    with ExitStack() as running:

        def serve(table, history=None, lights=None):
            table.start()
            running.callback(table.stop)
            return running.enter_context(Server(table, history, TableKey(None), "127.0.0.1", 0, lights))

        yield serve


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path, {"fish": ToldFish()}) as archive:
        yield archive


@pytest.fixture
def table(archive):
    """A fish table whose rulings come from `tests.web.tables.show`."""
    return Table({"fish": ToldFish()}, "fish", journal=archive.journal)


@pytest.fixture
def server(table, archive, serve):
    return serve(table, archive.history)


@pytest.fixture
def tolerated():
    """Patterns of console errors that a test brings about on purpose: Chromium logs each refused request."""
    return []


@pytest.fixture
def phone(browser, serve, tolerated):
    """Opens a server's page on a phone of its own. Any error in its console fails the test."""
    contexts, errors = [], []

    def phone(server, key=True, size=PHONE, dark=False, script=None, locale=None):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            has_touch=True,
            locale=locale,
        )
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        contexts.append(context)
        page = context.new_page()
        page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda fault: errors.append(fault.stack or fault.message))
        page.add_init_script(UNHURRIED)
        if script:
            page.add_init_script(script)
        page.goto(server.invitation if key else server.address)
        page.wait_for_selector("#tabs a")
        return page

    yield phone
    unexpected = [error for error in errors if not any(re.search(pattern, error) for pattern in tolerated)]
    for context in contexts:
        context.close()
    assert not unexpected
