"""The manual's table of calls is made from the headers."""

from tests.hip.call_table import PAGE, renewed_page


def test_the_page_lists_exactly_the_headers_calls():
    assert PAGE.read_text() == renewed_page(), "run python -m tests.hip.call_table"
    assert "`hipMalloc`," in PAGE.read_text()
