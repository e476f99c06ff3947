"""What every state of the page must pass."""

import pytest


def accessible(page):
    """No serious finding by axe-core, and nothing wider than the screen."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe-playwright-python")
    found = axe.Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    faults = [(fault["id"], node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"]]
    assert not faults, faults
    overhang = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overhang <= 0, f"the page is {overhang} px wider than the screen"
