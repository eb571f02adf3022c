import pytest

from tests.harness.browser import open_page
from tests.harness.product import by_touch
from tests.harness.servers import free_port


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """One running product for a whole file of tests."""
    https_port = free_port()
    flags = ("--seed", "3", "--pace", "0", "--code", "BE77S", "--https-port", https_port)
    with by_touch(tmp_path_factory.mktemp("table"), *flags) as product:
        product.https_port = https_port
        yield product


@pytest.fixture
def visit(browser, table):
    """Opens pages, each on a device of its own. Any script error on one fails the test."""
    pages = []

    def visit(path, size=(1280, 720), **options):
        url = path if "://" in path else table.url + path
        pages.append(open_page(browser, url, size, **{"reduced_motion": "reduce", **options}))
        return pages[-1]

    yield visit
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []
