"""Driving WebKit and Firefox through Selenium."""

import os
import shutil
import subprocess
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# After a Tab, the guard against double taps lets the next tap through.
FIND_CONTROL = """
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab", bubbles: true }));
    const scope = document.querySelector("dialog[open]") ?? document;
    const label = (control) => control.getAttribute("aria-label") ?? control.textContent;
    return [...scope.querySelectorAll("button, .key")]
        .find((control) =>
            control.getClientRects().length && label(control).startsWith(arguments[0]))"""


def find_program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("READYROOM_ALL_BROWSERS") else pytest.skip
        stop(f"{names[0]} is not installed")
    return path


def start_firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


def start_webkit(stack):
    driver = find_program("WebKitWebDriver")
    xvfb = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    screen = stack.enter_context(subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    service = webdriver.WebKitGTKService(driver, env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def wait_for_element(driver, selector):
    return WebDriverWait(driver, 60).until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))


def find_by_test_id(driver, name):
    return wait_for_element(driver, f'[data-testid="{name}"]')


def wait_until_ready(driver):
    # A sandboxed frame in WebKit fails once and moves on to sandboxed.html, so only ready is final.
    wait = WebDriverWait(driver, 60, ignored_exceptions=[WebDriverException])
    with suppress(TimeoutException):
        wait.until(lambda _: driver.find_element(By.CSS_SELECTOR, "html[data-ready]"))
    assert not (failure := wait_for_element(driver, "#boot").text), failure


def add_threat_and_roll(driver):
    """Add one Threat and roll. Return the Threat then shown."""
    wait_until_ready(driver)
    before = int(find_by_test_id(driver, "threat").text)
    find_by_test_id(driver, "threat-up").click()
    assert find_by_test_id(driver, "threat").text == str(before + 1)
    find_by_test_id(driver, "roll").click()
    wait_for_element(driver, '[data-testid="result"][data-successes]')
    return find_by_test_id(driver, "threat").text


def tap(driver, *labels, is_problem_expected=False):
    for label in labels:
        control = WebDriverWait(driver, 20).until(
            lambda _, label=label: driver.execute_script(FIND_CONTROL, label), f"No {label}"
        )
        control.click()
        if not is_problem_expected:
            assert not driver.find_elements(By.CSS_SELECTOR, "p.problem"), label


def read_text(driver, selector):
    return wait_for_element(driver, selector).get_property("textContent")
