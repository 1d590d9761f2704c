"""Drives headless Chromium through its DevTools pipe, with the standard library alone."""

import json
import os
import shutil
import subprocess
import time

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe --window-size=1400,900"""


class Browser:
    """One tab. `problems` gathers its exceptions, log entries and requests beyond the page."""

    def __init__(self, profile):
        flags = [*FLAGS.split(), f"--user-data-dir={profile}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread, self.session, self.url, self.problems = b"", {}, "", []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.communicate(timeout=60)

    def receive(self):
        while b"\0" not in self.unread:
            chunk = self.process.stdout.read1()
            assert chunk, "Chromium has gone"
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            if message["method"] in ("Runtime.exceptionThrown", "Log.entryAdded") or (
                message["method"] == "Network.requestWillBeSent"
                and message["params"]["request"]["url"] != self.url
            ):
                self.problems.append(message["params"])
        assert "result" in message, message
        return message["result"]

    def open(self, path, fragment=""):
        self.url = path.as_uri()
        self.call("Page.navigate", url=self.url + fragment)

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{found}.map((element) => element.textContent)")

    def wait_for(self, selector, text):
        """Until an element that matches the selector has this text in it."""
        for _ in range(1200):
            if any(text in found for found in self.texts(selector)):
                return
            assert not self.problems, self.problems
            time.sleep(0.05)
        raise AssertionError(f"{selector} has {self.texts(selector)}, and not {text!r}")

    def focus(self, selector, text=""):
        self.evaluate(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((element) => element.textContent.includes({json.dumps(text)})).focus()""")

    def press(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            code = {"Tab": 9, "Enter": 13, "Escape": 27}.get(key, 0)
            for kind in ("keyDown", "keyUp"):
                self.call(
                    "Input.dispatchKeyEvent",
                    type=kind,
                    key=key,
                    text=text,
                    windowsVirtualKeyCode=code,
                )
