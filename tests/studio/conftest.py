import pytest
from browsing import Chromium, studio


@pytest.fixture(scope="module")
def chromium():
    with Chromium() as browser:
        yield browser


@pytest.fixture
def visit(chromium):
    """Open the studio in a fresh profile. No page may raise, or ask anything of another server."""
    pages = []

    def opened(server=None, **settings):
        server, page = server or studio(), chromium.page(**settings)
        pages.append((page, f"http://127.0.0.1:{server.port}/"))
        page.goto(server.address)
        page.wait_for_selector("nav a[aria-current]")
        return page

    yield opened
    for page, home in pages:
        page.context.close()
        assert page.faults == []
        assert all(url.removeprefix("blob:").startswith(home) for url in page.requests_made)
