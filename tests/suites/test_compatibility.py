from tests.suites import compatibility


def test_the_page_is_current():
    written = compatibility.PAGE.read_text("utf-8")
    assert written == compatibility.page(), "run: python -m tests.suites.compatibility"
