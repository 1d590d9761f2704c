"""A full disk, a closed pipe or a signal never leaves half an output in place of a good one."""

import os
import signal
import subprocess

import standin
from isa_support import amdgpu
from support import KERNSCOPE, Case, launch, limited, wide_rows, write_csv
from test_isa_pairs import row

GOOD = b"the good output of an earlier run\n"
SIGNALS = "HUP INT QUIT TERM PIPE ALRM XCPU USR1 USR2".split()


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Output(Case):
    def setUp(self):
        super().setUp()
        self.out = self.dir / "results/out"
        self.out.parent.mkdir()
        self.out.write_bytes(GOOD)
        launches = [launch(TCC_HIT_sum=1, TCC_MISS_sum=3)]
        self.w = self.workload({"pmc_perf.csv": wide_rows(launches)})

    def commands(self):
        """Every command that writes one result, in each of its formats."""
        listing, pairs, manifest = (self.dir / name for name in ("k.s", "pairs.csv", "hashes"))
        listing.write_text(amdgpu("v_mov_b32 v0, 0\n"))
        write_csv(pairs, [row(0)])
        manifest.write_text(f"k.s: {'0' * 64}\n")
        for words, more_formats in (
            (["analyze", self.w], ["html", "db"]),
            (["analyze", "--list-metrics", "gfx942"], []),
            (["compare", self.w, self.w], ["html"]),
            (["explain", "l2.hit_rate"], []),
            (["isa", listing], ["html", "dot"]),
            (["isa", "--pairs", pairs], []),
            (["catalog", "verify", manifest], []),
            (["profile", "--arch", "gfx942", "--list-sets"], []),
        ):
            for form in ["text", "json", "csv", *more_formats]:
                yield [*words, "--format", form]

    def start(self, words, **options):
        def with_default_signals():
            limited()["preexec_fn"]()
            for name in SIGNALS:
                signal.signal(signal.Signals[f"SIG{name}"], signal.SIG_DFL)

        return subprocess.Popen(
            [KERNSCOPE, *words], stderr=subprocess.PIPE, preexec_fn=with_default_signals, **options
        )

    def interrupt(self, words, folder, number):
        """Sends a signal once a temporary file appears. Returns the exit status."""
        with self.start(words, stdout=subprocess.DEVNULL, stdin=subprocess.PIPE) as tool:
            while tool.poll() is None and not any(folder.glob(".kernscope-*")):
                os.sched_yield()
            tool.send_signal(number)
            return tool.wait()

    def assert_untouched(self):
        self.assertEqual(snapshot(self.out.parent), {self.out: GOOD})


class OneFile(Output):
    def test_a_disk_that_fills_up(self):
        for words in self.commands():
            with self.subTest(words):
                self.assert_refused([*words, "-o", self.out], f"{self.out}: ", **limited(FSIZE=9))
                self.assert_untouched()

    def test_a_full_disk_under_standard_output(self):
        helps = [[name, "--help"] for name in ("analyze", "compare", "explain", "isa", "plan")]
        for words in (
            *self.commands(),
            *helps,
            ["--help"],
            ["plan", "--arch", "gfx942", "-b", "17.1"],
        ):
            with self.subTest(words), open("/dev/full", "wb") as full:
                with self.start(words, stdout=full) as tool:
                    self.assertIn(b"standard output: No space left", tool.stderr.read())
                self.assertEqual(tool.returncode, 2)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        env = os.environ | {"TMPDIR": str(self.out.parent)}  # where a database is spooled
        for words in self.commands():
            with self.subTest(words), self.start(words, stdout=writer, env=env) as tool:
                self.assertEqual(tool.wait(), -signal.SIGPIPE)
                self.assert_untouched()

    def test_each_signal(self):
        """The corpus is standard input, which never ends, so the output is open for certain."""
        for name in SIGNALS:
            number = signal.Signals[f"SIG{name}"]
            words = ["isa", "--pairs", "-", "-o", self.out]
            self.assertEqual(self.interrupt(words, self.out.parent, number), -number)
            self.assert_untouched()

    def test_a_signal_in_each_format(self):
        launches = [launch(f"k{i % 20}", TCC_HIT_sum=i, TCC_MISS_sum=3) for i in range(300)]
        w = self.workload({"pmc_perf.csv": wide_rows(launches)})
        for form in "text", "json", "csv", "html", "db":
            words = ["analyze", w, "-b", "17", "--per-dispatch", "--format", form, "-o"]
            self.run_tool(*words, self.dir / "whole")
            self.out.write_bytes(GOOD)
            self.interrupt([*words, self.out], self.out.parent, signal.SIGTERM)
            allowed = [{self.out: text} for text in (GOOD, (self.dir / "whole").read_bytes())]
            self.assertTrue(snapshot(self.out.parent) in allowed, form)

    def test_naming_standard_output_keeps_what_the_shell_appends_to(self):
        with open(self.out, "ab") as log:
            with self.start(["explain", "l2.hit_rate", "-o", "/dev/stdout"], stdout=log) as tool:
                self.assertEqual(tool.wait(), 0)
        text = self.run_tool("explain", "l2.hit_rate").stdout
        self.assertEqual(self.out.read_text().split(), (GOOD.decode() + text).split())

    def test_the_summary_of_a_profile(self):
        folder = self.dir / "profile"
        words = ["profile", "-d", folder, "-b", "l2.hit_rate", "-o", "/dev/full", "--", "true"]
        self.assert_refused(words, "No space left", env=standin.machine(self.dir))
        self.assertFalse(self.analyze(folder).get("partial"))


class ManyFiles(Output):
    def commands(self):
        """Those that write a folder. Each comes with the folder, now old, and its output."""
        for words in (
            ["plan", "--arch", "gfx942", "-o"],
            ["catalog", "export"],
            ["catalog", "reference"],
        ):
            folder = self.dir / words[1]
            self.run_tool(*words, folder)
            new = snapshot(folder)
            for path, data in new.items():
                path.write_bytes(data + GOOD)
            yield [*words, folder], folder, new

    def test_all_are_replaced_or_none(self):
        for words, folder, new in self.commands():
            with self.subTest(words):
                old = snapshot(folder)
                all_but_the_largest = max(map(len, new.values())) - 1
                self.assert_refused(words, "File too large", **limited(FSIZE=all_but_the_largest))
                self.assertTrue(snapshot(folder) == old)
                self.interrupt(words, folder, signal.SIGTERM)
                self.assertTrue(snapshot(folder) in (old, new))
