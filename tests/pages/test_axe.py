import pytest

from tests.axe import violations


@pytest.mark.embedded
def test_a_fault_is_found_each_time_that_it_is_looked_for(browser):
    page = browser.new_page()
    page.set_content("<button></button>")
    for _twice in range(2):
        assert violations(page, runOnly=["button-name"]) == ["button-name: <button></button>"]
