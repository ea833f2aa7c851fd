import os
import shutil
from contextlib import ExitStack

import pytest

from tests.support import museum
from tests.support.serving import PASSWORD, serving

PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def museum_faq(tmp_path_factory):
    return museum.write_faq(tmp_path_factory.mktemp("museum"))


@pytest.fixture
def start(sample_settings, museum_faq, tmp_path):
    """Starts a server on the museum's FAQ. Those of one test share a database."""
    museum_settings = {"faq": [museum_faq], "sample": False, "operator_password": PASSWORD}
    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(
            serving(sample_settings, tmp_path, **museum_settings | changes)
        )


@pytest.fixture
def site(start):
    return start()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("needs Chromium: apt install chromium, or set CHROMIUM to its path")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def visit(browser, start):
    """Opens a page in a new browser profile. Script errors and blocked content fail the test."""
    contexts, faults = [], []

    def open_page(url, phone=False):
        contexts.append(context := browser.new_context(**PHONE if phone else {}))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
