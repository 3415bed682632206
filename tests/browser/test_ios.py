"""iOS behaviour, in WebKitGTK with the relevant browser features stubbed or removed."""

import json
from contextlib import ExitStack

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser.old_safari import REMOVE_NEWER_APIS
from tests.support.browser.webdrivers import (
    add_threat_and_roll,
    find_by_test_id,
    read_text,
    start_webkit,
    tap,
    wait_for_element,
    wait_until_ready,
)
from tools.browsers import serve_directory

IPHONE = {"platform": "iPhone", "maxTouchPoints": 5, "standalone": False}
IPAD = IPHONE | {"platform": "MacIntel"}
IPAD_APP = IPAD | {"standalone": True}
MAC = IPAD | {"maxTouchPoints": 0}

RECORD_GC_MODULES = """
    window.gcModules = [];
    function record(bytes) {
        const text = bytes.byteLength < 1000 ? new TextDecoder().decode(bytes) : "";
        gcModules.push(...(text.match(/trampoline_call|JsvError_Check/) ?? []));
    }
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct: (Module, [bytes]) => (record(bytes), new Module(bytes)),
    });
    const compile = WebAssembly.compile;
    WebAssembly.compile = (bytes) => (record(bytes), compile(bytes));"""
STUB_SHARE = """
    window.shared = [];
    navigator.share = async ({ files: [file] }) => {
        if (window.shareError) throw new DOMException("", shareError);
        shared.push({ name: file.name, type: file.type, text: await file.text() });
    };"""
# Like WebKit on iOS, this grants a lock only during a tap.
STUB_WAKE_LOCK = """
    window.lockCount = 0;
    let isInTap = false;
    addEventListener("click", () => {
        isInTap = true;
        setTimeout(() => { isInTap = false; }, 1000);
    }, true);
    Object.defineProperty(navigator, "wakeLock", { value: {
        async request() {
            if (!isInTap || window.isRefusing) throw new DOMException("", "NotAllowedError");
            lockCount += 1;
            return { release: async () => { lockCount -= 1; } };
        },
    } });"""
IS_AWAKE_CHECKED = """return [...document.querySelectorAll("label.check")]
    .find((label) => label.textContent === "Keep the screen awake").firstChild.checked"""
IS_BACKUP_RECORDED = "return Object.keys(localStorage).some((key) => key.endsWith(':backed-up'))"


@pytest.fixture(scope="module")
def driver():
    with ExitStack() as stack, start_webkit(stack) as driver:
        driver.set_window_size(1024, 850)
        yield driver


@pytest.fixture
def open_app(driver, site_copy):
    """Open the app on a new origin, after overriding `navigator` properties and running `stub`."""

    def open_with_stub(navigator_properties, stub):
        (site_copy / "stub.js").write_text(f"""
            for (const [name, value] of Object.entries({json.dumps(navigator_properties)})) {{
                Object.defineProperty(navigator, name, {{ value }});
            }}
            delete Navigator.prototype.serviceWorker;
            {stub}""")
        page = site_copy / "index.html"
        stub_tag = '<script src="stub.js"></script>'
        page.write_text(page.read_text().replace("<script", f"{stub_tag}<script", 1))
        driver.get(address)
        wait_until_ready(driver)

    with serve_directory(site_copy) as address:
        yield open_with_stub
        driver.get("about:blank")


def wait_for_value(driver, script, expected):
    message = f"{script} never returned {expected!r}"
    WebDriverWait(driver, 20).until(lambda _: driver.execute_script(script) == expected, message)


def toggle_wake_lock(driver):
    driver.execute_script('document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "Tab"}))')
    driver.find_element("xpath", "//label[span='Keep the screen awake']/input").click()


@pytest.mark.parametrize(
    ("device", "expected"),
    [(IPHONE, []), (IPAD, []), (MAC, ["JsvError_Check", "trampoline_call"])],
    ids=["iphone", "ipad", "mac"],
)
def test_ios_without_jspi_plays_without_wasm_gc(driver, open_app, device, expected):
    open_app(device, f"delete WebAssembly.Suspending; {RECORD_GC_MODULES}")
    add_threat_and_roll(driver)
    assert driver.execute_script("return gcModules") == expected


def test_the_app_plays_without_apis_newer_than_safari_16_4(driver, open_app):
    open_app(IPAD, REMOVE_NEWER_APIS)
    add_threat_and_roll(driver)
    assert driver.execute_script("return typeof Promise.withResolvers") == "undefined"


def test_an_installed_app_records_a_backup_only_after_it_is_shared(driver, open_app):
    open_app(IPAD_APP, f"{STUB_SHARE} window.shareError = 'AbortError';")
    add_threat_and_roll(driver)
    tap(driver, "Menu", "End the evening")
    wait_for_value(driver, "return /was not saved/.test(document.body.textContent)", True)
    assert not driver.execute_script(IS_BACKUP_RECORDED)

    driver.execute_script("shareError = 'NotAllowedError'")
    tap(driver, "Save the file", is_problem_expected=True)
    assert "share sheet did not open" in read_text(driver, "p.problem")
    assert not driver.execute_script(IS_BACKUP_RECORDED)

    driver.execute_script("shareError = ''")
    tap(driver, "Save the file")
    wait_for_value(driver, IS_BACKUP_RECORDED, True)
    (file,) = driver.execute_script("return shared")
    assert file["type"] == "application/json"
    assert json.loads(file["text"])["readyroom"] == "backup"


def test_the_wake_lock_survives_a_reload_and_a_refusal_unticks_it(driver, open_app):
    open_app(IPAD, STUB_WAKE_LOCK)
    tap(driver, "Menu")
    toggle_wake_lock(driver)
    wait_for_value(driver, "return lockCount", 1)

    driver.refresh()
    wait_until_ready(driver)
    tap(driver, "Menu")
    wait_for_value(driver, "return lockCount", 1)
    assert driver.execute_script(IS_AWAKE_CHECKED)
    toggle_wake_lock(driver)
    wait_for_value(driver, "return lockCount", 0)

    driver.execute_script("window.isRefusing = true")
    toggle_wake_lock(driver)
    assert "refused to keep the screen awake" in read_text(driver, "p.problem")
    assert not driver.execute_script(IS_AWAKE_CHECKED)


def test_an_installed_app_before_ios_18_4_explains_that_it_has_no_wake_lock(driver, open_app):
    open_app(IPAD_APP, f"delete window.Iterator; {STUB_WAKE_LOCK}")
    tap(driver, "Menu")
    toggle_wake_lock(driver)
    assert "before iOS 18.4" in read_text(driver, "p.problem")
    assert not driver.execute_script(IS_AWAKE_CHECKED)


def test_ios_confirms_an_update_that_would_lose_unsaved_play(driver, open_app):
    stub = """
        const setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
            if (window.isFull) throw new DOMException("", "QuotaExceededError");
            setItem.call(this, key, value);
        };
        window.calls = [];
        window.confirm = () => (calls.push("confirm"), window.answer);"""
    open_app(IPAD, stub)
    driver.execute_script("""
        window.isFull = true;
        readyRoom.update = () => calls.push("update");
        Object.defineProperty(readyRoom, "offline", { value: "update" });
        dispatchEvent(new Event("readyroom-answer"));""")
    find_by_test_id(driver, "threat-up").click()
    assert "without asking" in wait_for_element(driver, "[data-notice=unsaved]").text
    tap(driver, "Update now")
    assert driver.execute_script("return calls") == ["confirm"]
    driver.execute_script("window.answer = true")
    tap(driver, "Update now")
    assert driver.execute_script("return calls") == ["confirm", "confirm", "update"]
