"""What benchmark modules share. A module is bench/*_cases.py, with `run(bench: Bench)`."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

Command = Sequence[str | Path]


def seconds(command: Command, stderr: int | None) -> float:
    """Whole-process wall time, with the output discarded."""
    started = time.perf_counter()
    subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=stderr, check=True
    )
    return time.perf_counter() - started


def peak_mib(command: Command) -> float:
    """From GNU time, since a child of Python would inherit Python's own peak."""
    done = subprocess.run(
        ["time", "-f", "%M", *command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
    )
    return int(done.stderr.split()[-1]) / 1024


def files_in(path: Path) -> list[Path]:
    return sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]


@dataclass
class Bench:
    kernscope: Path
    scratch: Path
    scale: int = 1
    repeats: int = 3

    def make(self, name: str, write: Callable[[Path], object]) -> Path:
        """The input of this name, written by `write` unless an earlier case has done so."""
        path = self.scratch / name
        if not path.exists():
            write(path)
            os.sync()  # or writing it back would compete with the first timing
        return path

    def demo(self, layout: str, launches: int, kernels: int, arch: str = "gfx942") -> Path:
        """A synthetic AMD workload."""
        options = [f"--layout={layout}", f"--launches={launches}", f"--kernels={kernels}"]
        command = [sys.executable, "-B", str(ROOT / "demo/make_demo.py"), f"--arch={arch}"]
        return self.make(
            f"{arch}-{layout}-{launches}-{kernels}",
            lambda path: subprocess.run([*command, *options, path], check=True),
        )

    def best(self, command: Command, stderr: int | None = None) -> float:
        return min(seconds(command, stderr) for _ in range(self.repeats))

    def case(
        self, label: str, data: Path, arguments: Command, rival: Command | None = None
    ) -> None:
        """Prints one line: kernscope beside md5sum of `data`, and beside `rival` if installed."""
        files = files_in(data)
        command = [self.kernscope, *arguments]
        mib = peak_mib(command)
        ours = self.best(command)
        line = (
            f"{label:<46}{sum(f.stat().st_size for f in files) / 1e6:8.1f}{ours * 1000:9.0f}"
            f"{mib:7.0f}{ours / self.best(['md5sum', *files]):9.2f}"
        )
        print(line + (f"  {self.beside(ours, rival)}" if rival else ""), flush=True)

    def beside(self, ours: float, rival: Command) -> str:
        name = Path(rival[0]).name
        if not shutil.which(rival[0]):
            return f"({name} is not installed)"
        try:
            return f"{ours / self.best(rival, subprocess.DEVNULL):.2f} x {name}"
        except subprocess.CalledProcessError:
            return f"(this {name} cannot read the input)"


HEADING = f"{'case':<46}{'MB':>8}{'ms':>9}{'MiB':>7}{'x md5sum':>9}  beside"
