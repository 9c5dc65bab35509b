"""Chromium through Playwright, and Firefox through its own Marionette protocol."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1400, "height": 900}
PHONE = {"width": 390, "height": 800}
UNFOLD = "document.querySelectorAll('main details').forEach(it => it.open = true)"


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH; .ci/run installs it")


@contextmanager
def chromium():
    executable = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


def visit(browser, project, viewport=DESKTOP, **options):
    page = browser.new_page(viewport=viewport, **options)
    page.goto((project.results / "report.html").as_uri())
    return page


def each(page, selector, expression):
    return page.eval_on_selector_all(selector, f"all => all.map(it => {expression})")


@contextmanager
def firefox(profile):
    """A function that sends one WebDriver command, and gives its value."""
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    port = profile / "MarionetteActivePort"
    try:
        while not (port.exists() and port.read_text()):
            assert process.poll() is None
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as connection:
            replies = connection.makefile("rb")

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(name, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                connection.sendall(b"%d:%b" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession")
            yield send
    finally:
        process.terminate()
        process.wait()
