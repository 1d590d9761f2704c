"""A small model of an AMD GPU that turns a description of a kernel into counters.

Everything it produces is synthetic. The counters agree with each other and with the description,
so they serve as known answers; they do not predict what hardware would measure.

    from gpumodel import CHIPS, Kernel, schedule, write_workload

    scale = Kernel("scale(float*)", work_items=1 << 24, loads=1, stores=1, fma={"F32": 1})
    launches = schedule([scale], CHIPS["gfx942"], 3)
    launches[0].sample.counter("TCC_HIT_sum")
    write_workload("out", launches)
"""

from .chips import CHIPS, Chip
from .kernels import COPY, DEMO_KERNELS, GEMM, TINY, TRANSPOSE, Kernel, many_kernels
from .launches import Launch, Sample, schedule
from .layouts import LAYOUTS, write_workload

__all__ = [
    "CHIPS",
    "COPY",
    "DEMO_KERNELS",
    "GEMM",
    "LAYOUTS",
    "TINY",
    "TRANSPOSE",
    "Chip",
    "Kernel",
    "Launch",
    "Sample",
    "many_kernels",
    "schedule",
    "write_workload",
]
