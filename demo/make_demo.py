#!/usr/bin/env python3
"""Writes a synthetic AMD workload: a copy, a GEMM, a bank-conflicted transpose and a tiny launch.

The kernels are described in gpumodel/kernels.py. No GPU is used, and nothing here is a measurement.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from gpumodel import CHIPS, DEMO_KERNELS, LAYOUTS, many_kernels, schedule, write_workload


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write")
    parser.add_argument("--arch", choices=CHIPS, default="gfx942")
    parser.add_argument("--launches", type=positive, default=32, help="in all (default 32)")
    parser.add_argument(
        "--kernels",
        type=positive,
        default=len(DEMO_KERNELS),
        help="those past the fourth are variations on the first four",
    )
    parser.add_argument("--layout", choices=LAYOUTS, default="passes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--plan", type=Path, help="record the passes of this `kernscope plan --format json`"
    )
    parser.add_argument("--padded", action="store_true", help="with the bank conflicts cured")
    args = parser.parse_args()

    plan = json.loads(args.plan.read_text())["passes"] if args.plan else []
    kernels = many_kernels(args.kernels, args.seed)
    if args.padded:
        kernels = [replace(kernel, bank_ways=1) for kernel in kernels]
    launches = schedule(kernels, CHIPS[args.arch], args.launches, args.seed)
    write_workload(args.out, launches, args.layout, [run["counters"] for run in plan])


if __name__ == "__main__":
    main()
