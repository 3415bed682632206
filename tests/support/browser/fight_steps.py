"""Browser steps for the combat cards."""

from tests.support.browser.steps import skip_debounce


def find_card(page, name):
    return page.get_by_test_id("cast").filter(has_text=name)


def tap_cards(page, *names):
    for name in names:
        skip_debounce(find_card(page, name)).click()
