import shutil
from functools import cache
from queue import SimpleQueue

import httpx
import pytest
from playwright.sync_api import sync_playwright

from kiosk.phone.gate import COOKIE
from kiosk.phone.server import PhoneServer
from tests.phone.mock_table import PATIENCE_SECONDS, MockTable

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}


class Site:
    """A host, served on loopback."""

    def __init__(self, host, port=0):
        posted = SimpleQueue()
        self.server = PhoneServer(host, posted.put, "127.0.0.1", port)
        self.server.start()
        self.url = posted.get(timeout=PATIENCE_SECONDS).name.removesuffix("/join/")
        self.port = int(self.url.rpartition(":")[2])
        self.clients = []

    def client(self, token=None):
        cookies = {COOKIE: token} if token else {}
        own = {"Origin": self.url}
        client = httpx.Client(base_url=self.url, cookies=cookies, headers=own, trust_env=False, verify=False)
        self.clients.append(client)
        return client


@pytest.fixture
def serve():
    sites = []

    def serve(host, port=0):
        sites.append(Site(host, port))
        return sites[-1]

    yield serve
    for site in sites:
        for client in site.clients:
            client.close()
        site.server.stop()


@pytest.fixture
def table():
    return MockTable()


@pytest.fixture
def site(serve, table):
    return serve(table)


@pytest.fixture(scope="module")
def handsets():
    """Give the browser profile with this number. Opening one is dear, so tests hand them on."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("the phones' pages are tested in Chromium, which is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, *NO_GPU])

        @cache
        def handset(number):
            context = browser.new_context(**PHONE)
            context.new_page()  # Keeps its window open between tests.
            return context

        yield handset


@pytest.fixture
def new_phone(handsets):
    """Each phone has its own cookies. A script error or a breach of the content policy fails the test."""
    pages, faults = [], []

    def new_phone():
        page = handsets(len(pages)).new_page()
        pages.append(page)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield new_phone
    for page in pages:
        page.close()
        page.context.clear_cookies()
    assert not faults
