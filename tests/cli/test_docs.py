"""The manual's commands and examples work, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys

from support import ROOT, Case


class Docs(Case):
    def make_demo(self, *arguments):
        command = [sys.executable, "-B", ROOT / "demo/make_demo.py", *arguments]
        subprocess.run(command, cwd=self.dir, check=True)

    def test_tutorial(self):
        text = (ROOT / "docs/tutorial.md").read_text()
        output = ""
        for program, *arguments in map(shlex.split, re.findall(r"^    (\S.*)", text, re.M)):
            if program == "kernscope":
                output += self.run_tool(*arguments, cwd=self.dir).stdout
            else:
                self.make_demo(*arguments[1:])
        self.assertIn("save up to 2.25 ms", output)
        for line in text.split("```")[1].splitlines():
            self.assertIn(line, output)

    def test_examples_of_extending(self):
        text = (ROOT / "docs/extending.md").read_text().split("## rocprof-compute's")[0]
        (self.dir / "mine").mkdir()
        for number, example in enumerate(re.findall(r"```yaml\n(.*?)```", text, re.S)):
            (self.dir / f"mine/{number}.yaml").write_text(example)
        self.run_tool("catalog", "check", "--config-dir", self.dir / "mine")
        self.make_demo("w", "--launches=4")
        run = self.analyze(self.dir / "w", "--config-dir", self.dir / "mine")
        self.assertIn("my.bytes_per_item", [m["key"] for m in run["metrics"]])
        self.assertIn("poor_reuse", [f["rule"] for f in run["findings"]])

    def test_links(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
            for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
