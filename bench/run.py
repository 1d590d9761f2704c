#!/usr/bin/env python3
"""Times kernscope on synthetic inputs that it makes, as ratios to other tools in the same run."""

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import HEADING, Bench


def main() -> None:
    here = Path(__file__).parent
    known = sorted(path.stem.removesuffix("_cases") for path in here.glob("*_cases.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernscope", type=Path)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(known)} (default all)")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the inputs' sizes")
    parser.add_argument("--repeats", type=int, default=3, help="the best time counts (default 3)")
    parser.add_argument("--keep", type=Path, help="keep the inputs in this folder, and reuse them")
    args = parser.parse_intermixed_args()

    print(HEADING)
    for suite in args.suites or known:
        with tempfile.TemporaryDirectory() as temporary:
            scratch = args.keep or Path(temporary)
            scratch.mkdir(parents=True, exist_ok=True)
            bench = Bench(args.kernscope.resolve(), scratch, args.scale, args.repeats)
            importlib.import_module(f"{suite}_cases").run(bench)


if __name__ == "__main__":
    main()
