"""The man pages and shell completions, which are made from the program's help."""

import re
import shutil
import subprocess
import unittest

from support import KERNSCOPE, ROOT, Case


class Packaging(Case):
    def commands(self):
        return re.findall(r"^  ([a-z]+)  ", self.run_tool("--help").stdout, re.MULTILINE)

    def test_each_option_is_an_item_of_its_man_page(self):
        subprocess.run([ROOT / "packaging/man/build", KERNSCOPE, self.dir], check=True)
        self.assertIn("analyze", self.commands())
        for command in self.commands():
            page = (self.dir / f"kernscope-{command}.1").read_text().replace("\\-", "-")
            items = "\n".join(re.findall(r"^\.TP\n(.*)", page, re.MULTILINE))
            usage = self.run_tool(command, "--help").stdout
            for option in re.findall(r"^(?:  -\w, |      )(--[a-z-]+)", usage, re.MULTILINE):
                self.assertIn(option, items, command)

    def complete(self, shell, script, *words):
        command = [shell, "-c", script, shell, KERNSCOPE, *words]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "packaging")
        return done.stdout.split()

    def assert_completes(self, shell, script):
        for words, want in (
            (["ana"], "analyze"),
            (["analyze", "--per-k"], "--per-kernel"),
            (["analyze", "--format", "j"], "json"),
            (["analyze", "-b", "l2.hit_r"], "l2.hit_rate"),
            (["plan", "--arch", "gfx12"], "gfx1250"),
        ):
            self.assertIn(want, self.complete(shell, script, *words))

    def test_bash(self):
        script = """. completion/kernscope.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _kernscope "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
        self.assert_completes("bash", script)

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        script = """compadd() { echo ${(P)2} }; _describe() { echo ${${(P)2}%%:*} }
            words=("$@"); CURRENT=$#; PREFIX=$words[-1]; () { . completion/_kernscope }"""
        self.assert_completes("zsh", script)
