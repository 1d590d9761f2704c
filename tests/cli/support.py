"""What the command-line tests share: running the binary, and writing small workloads."""

import csv
import functools
import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
KERNSCOPE = os.environ.get("KERNSCOPE", str(ROOT / "build/kernscope"))

needs_shared = unittest.skipUnless(SHARED.is_dir(), "extra test: ../shared is absent")

MI300X = dict(
    gpu_model="MI300X_A1",
    gpu_arch="gfx942",
    cu_per_gpu=304,
    simd_per_cu=4,
    se_per_gpu=32,
    wave_size=64,
    max_waves_per_cu=32,
    max_sclk=2100,
    max_mclk=1300,
    total_l2_chan=128,
    num_xcd=8,
    num_hbm_channels=128,
)


def launch(kernel="k", ns=1000, **cells):
    """One synthetic launch. Other keywords are counters, or override the launch's columns."""
    return dict(Kernel_Name=kernel, ns=ns, **cells)


def launch_rows(launches, clock=1_000_000):
    """Yields each launch's own columns, and its counters."""
    for index, cells in enumerate(launches):
        cells = dict(cells)
        ns = cells.pop("ns")
        head = dict(
            Dispatch_ID=index,
            GPU_ID=0,
            Grid_Size=65536,
            Workgroup_Size=256,
            LDS_Per_Workgroup=0,
            Scratch_Per_Workitem=0,
            Arch_VGPR=16,
            Accum_VGPR=0,
            SGPR=16,
            Kernel_Name="",
            Start_Timestamp=clock,
            End_Timestamp=clock + ns,
        )
        head.update({name: cells.pop(name) for name in [*head, "PID", "GUID"] if name in cells})
        clock += ns + 100
        yield head, cells


def write_csv(path, rows, **dialect):
    rows = list(rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", newline="") as file:
        names = list(dict.fromkeys(name for row in rows for name in row))
        writer = csv.DictWriter(file, names, **{"lineterminator": "\n", **dialect})
        writer.writeheader()
        writer.writerows(rows)


def wide_rows(launches, **options):
    return [{**head, **counters} for head, counters in launch_rows(launches, **options)]


def long_rows(launches, **options):
    return [
        {**head, "Counter_Name": name, "Counter_Value": value}
        for head, counters in launch_rows(launches, **options)
        for name, value in counters.items()
    ]


def metric(holder, key):
    """The metric with this key or id, from a run, a kernel or a launch."""
    (found,) = (m for m in holder["metrics"] if key in (m["key"], m["id"]))
    return found


def limited(**limits):
    """Options for a subprocess that run it under resource limits, such as `AS=1 << 30`."""

    def apply():
        for name, value in {"CORE": 0, **limits}.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return dict(preexec_fn=apply)


def refuse_constant(name):
    raise AssertionError(f"{name} in JSON")


@functools.cache
def can_cap_memory():
    """A sanitizer reserves terabytes."""
    words = [KERNSCOPE, "--version"]
    return not subprocess.run(words, capture_output=True, **limited(AS=256 << 20)).returncode


class Case(unittest.TestCase):
    """A test with an empty folder of its own, `self.dir`."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def run_tool(self, *args, status=0, env=None, **options):
        done = subprocess.run(
            [KERNSCOPE, *map(str, args)],
            capture_output=True,
            text=True,
            env={**os.environ, "COLUMNS": "100", **(env or {})},
            **options,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, *args, **options):
        text = self.run_tool(*args, "--format", "json", **options).stdout
        return json.loads(text, parse_constant=refuse_constant)

    def analyze(self, *args, **options):
        """The first run of `analyze --format json`."""
        return self.json("analyze", *args, **options)["runs"][0]

    def assert_refused(self, args, *phrases, **options):
        """The command exits 2, prints no result, and says each of the phrases."""
        done = self.run_tool(*args, status=2, **options)
        self.assertEqual(done.stdout, "")
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)

    def make_demo(self, path, *options):
        script = ROOT / "demo/make_demo.py"
        subprocess.run([sys.executable, "-B", script, path, *options], check=True)

    def workload(self, files, name="w", **specs):
        """Writes an AMD workload: `files` maps file names to rows."""
        folder = self.dir / name
        write_csv(folder / "sysinfo.csv", [{**MI300X, **specs}])
        for file, rows in files.items():
            write_csv(folder / file, rows)
        return folder
