"""The rules of AMD's counter hardware, written from AMD's figures and not from the catalog.

The planner's tests and the stand-in for rocprofv3 both judge a pass by this module.
"""

import re
from collections import Counter

CDNA = dict(SQ=8, TA=2, TD=2, TCP=4, TCC=4, CPC=2, CPF=2, SPI=6, GRBM=2, GDS=4)
GFX1250 = dict(SQ=8, SQG=8, TCP=8, SPI=6, GRBM=2, CPC=2, CPF=2, GCR=2, GC_EA_SE=2, GC_CANE=1)
GFX1250 |= dict.fromkeys("GL1A GL1C GL2A GL2C GLARBA GLARBC CHA CHC UTCL1".split(), 4)
GFX1250 |= dict(SDMA=6)
ARCHS = ["gfx908", "gfx90a", "gfx940", "gfx941", "gfx942", "gfx950", "gfx1250"]


def slots(arch):
    return GFX1250 if arch == "gfx1250" else CDNA


def block(name):
    prefix = re.match("GC_EA_SE|GC_CANE|[^_]*", name)[0]
    return dict(SQC="SQ", SP="SQ", TX="TCP").get(prefix, prefix)


def event(name):
    """What a counter takes slots for. That of an accumulator ends in _ACCUM."""
    if name == "SQG_LEVEL_WGP_ACTIVE_sum":
        return "SQG_LEVEL_WGP_ACTIVE_ACCUM"
    return re.sub(r"(_sum|\[\w+\])$", "", name)


def events(names):
    return {event(name) for name in names}


def demand(names):
    used = Counter()
    for name in events(names):
        used[block(name)] += 2 if name.endswith("_ACCUM") else 1
    return used


def accumulators(names):
    return [name for name in events(names) if name.endswith("_ACCUM")]


def overfull(arch, names):
    return [unit for unit, used in demand(names).items() if used > slots(arch)[unit]]


def reads_zero(arch, name, names):
    blinded = arch == "gfx1250" and name.startswith("SP_VALU_")
    return blinded and any(other.startswith("SQ_VMEM_") for other in names)


def is_legal(arch, names):
    blind = any(reads_zero(arch, name, names) for name in names)
    return not overfull(arch, names) and len(accumulators(names)) <= 1 and not blind


def lower_bound(arch, names):
    by_slots = (-(-used // slots(arch)[unit]) for unit, used in demand(names).items())
    return max(*by_slots, len(accumulators(names)), 1 if is_legal(arch, names) else 2)
