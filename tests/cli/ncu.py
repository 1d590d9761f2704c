"""Writes small synthetic exports in the shapes of Nsight Compute's CSV."""

import csv
import io

ELAPSED = ".avg.pct_of_peak_sustained_elapsed"
ACTIVE = ".avg.pct_of_peak_sustained_active"
TIME = "gpu__time_duration.sum"
SM = "sm__throughput" + ELAPSED
MEMORY = "gpu__compute_memory_throughput" + ELAPSED
DRAM = "gpu__dram_throughput" + ELAPSED
L2 = "lts__throughput" + ELAPSED
SOL = "GPU Speed Of Light Throughput"

RULE_COLUMNS = [
    "Rule Name",
    "Rule Type",
    "Rule Description",
    "Estimated Speedup Type",
    "Estimated Speedup",
]


def identity(index=0, kernel="k(float*, int)", **changes):
    """A launch's own columns. Keywords have underscores for spaces."""
    return {
        "ID": index,
        "Process ID": 4242,
        "Process Name": "app",
        "Host Name": "127.0.0.1",
        "Kernel Name": kernel,
        "Context": 1,
        "Stream": 7,
        "Block Size": "(256, 1, 1)",
        "Grid Size": "(100, 100, 1)",
        "Device": 0,
        "CC": "9.0",
        **{name.replace("_", " "): value for name, value in changes.items()},
    }


def line(cells, end=""):
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator=end + "\n").writerow(cells)
    return text.getvalue()


def details(*launches, value_columns=("Metric Value",), items=False):
    """Each launch is (identity, rows). A metric's row is (section, name, unit, value)."""
    names = ["Section Name", *["Body Item Label"] * items, "Metric Name", "Metric Unit"]
    text = line([*launches[0][0], *names, *value_columns, *RULE_COLUMNS])
    for head, rows in launches:
        text += "".join(line([*head.values(), *row], end=",") for row in rows)
    return text


def raw(*launches, units=None):
    """Each launch is (identity, {metric: value}). The duration is in ns unless `units` says."""
    units = {TIME: "ns", **(units or {})}
    names = list(dict.fromkeys(name for _, values in launches for name in values))
    text = line([*launches[0][0], *names])
    text += line([""] * len(launches[0][0]) + [units.get(name, "") for name in names])
    for head, values in launches:
        text += line([*head.values(), *(values.get(name, "n/a") for name in names)])
    return text


def listing(index, kernel, rows):
    head = [
        f"ID,{index}",
        "Estimated Speedup [%],28.5",
        f"Function Name,{kernel}",
        "Process,[4242] app",
        "Device Name,Synthetic GPU",
        'Grid Size,"  100,  100,    1"',
        'Block Size [block],"  256,    1,    1"',
        "device__attribute_compute_capability_major,9",
        "device__attribute_compute_capability_minor,0",
    ]
    return "".join(row + "\n" for row in head + rows)
