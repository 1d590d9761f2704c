"""Launches in time, and the counters that each one shows."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from . import cdna, gfx1250
from .activity import Activity
from .chips import Chip
from .kernels import Kernel

BOOT_NS = 13_386_742_234_691_895  # past 2**53, as real clocks are
GAP_NS = 4000
JITTER = 0.02
DISTINCT_SAMPLES = 400  # longer runs repeat these, so that they cost only their writing


class Sample:
    """One run of a kernel. Jitter changes its time and its spread over channels, never its work."""

    def __init__(self, kernel: Kernel, chip: Chip, seed: str = "", jitter: float = 0.0) -> None:
        self.kernel, self.chip = kernel, chip
        self._family = gfx1250 if chip.arch == "gfx1250" else cdna
        rng = random.Random(seed)
        activity = Activity(kernel, chip, 1 + rng.uniform(-jitter, jitter))
        self.duration_ns = activity.duration_ns
        counters: dict[str, float] = self._family.counters(activity)
        self.totals = {name: round(n) for name, n in counters.items()}
        weights = [1 + rng.uniform(-jitter, jitter) for _ in range(chip.channels)]
        cold = (1 - kernel.hot_channel) / sum(weights)
        self._channel_ends = [kernel.hot_channel + cold * end for end in accumulate(weights)]

    def channels(self, name: str) -> list[int]:
        """A counter's value on each L2 channel. The values add up to its total."""
        ends = [round(self.totals[name] * end) for end in self._channel_ends]
        return [end - start for start, end in pairwise([0, *ends])]

    def counter(self, name: str) -> int:
        """The value of `X`, `X_sum` or `X[channel]`. KeyError if the chip has no such counter."""
        if "[" in name:
            return self.recorded[name]
        return self.totals[name.removesuffix("_sum")]

    @cached_property
    def recorded(self) -> dict[str, int]:
        """Every counter of a full profile, under the name that a collector gives it."""
        values = {self._family.recorded_name(name): n for name, n in self.totals.items()}
        for endings in self._family.CHANNEL_PASSES:
            for name in self.totals:
                if name.startswith("TCC_") and name.endswith(endings):
                    values |= {f"{name}[{i}]": n for i, n in enumerate(self.channels(name))}
        return values

    def passes(self) -> list[list[str]]:
        """The recorded names, a unit of the chip to a pass. No hardware has that many slots."""
        sums = [name for name in self.recorded if "[" not in name]
        clocks = [name for name in sums if name.startswith("GRBM_") or name == "SQ_WAVES"]
        groups = [[n for n in sums if n.startswith(starts)] for starts in self._family.PASSES]
        for endings in self._family.CHANNEL_PASSES:
            starts = tuple(n + "[" for n in self.totals if n.endswith(endings))
            groups.append([name for name in self.recorded if name.startswith(starts)])
        return [list(dict.fromkeys(clocks + group)) for group in groups]


@dataclass(frozen=True)
class Launch:
    sample: Sample
    start_ns: int

    @property
    def end_ns(self) -> int:
        return self.start_ns + self.sample.duration_ns


def schedule(
    kernels: Sequence[Kernel], chip: Chip, count: int, seed: int = 1, jitter: float = JITTER
) -> list[Launch]:
    """`count` launches, one after another, of the kernels in turn."""
    distinct = min(count, max(DISTINCT_SAMPLES // len(kernels), 1) * len(kernels))
    samples = [
        Sample(kernels[i % len(kernels)], chip, f"{seed}/{i}", jitter) for i in range(distinct)
    ]
    launches, now = [], BOOT_NS
    for i in range(count):
        launches.append(Launch(samples[i % distinct], now))
        now = launches[-1].end_ns + GAP_NS
    return launches
