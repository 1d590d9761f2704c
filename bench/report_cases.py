"""The outputs beyond JSON: pages, the database, comparisons and breakdowns."""

from pathlib import Path

from harness import Bench


def run(bench: Bench) -> None:
    many = 20_000 * bench.scale
    small, wide = bench.demo("wide", 32, 4), bench.demo("wide", many, 200)
    output = bench.scratch / "output"

    def case(label: str, command: str, data: Path, form: str) -> None:
        paths = [data] * (2 if command == "compare" else 1)
        bench.case(label, data, [command, *paths, "--format", form, "-o", output])
        print(f"  writes {output.stat().st_size / 1e6:.2f} MB")

    bench.case("32 launches, summary", small, ["analyze", small])
    for label, options in [("summary", []), ("chart and roofline", ["-b", "3", "4"])]:
        bench.case(f"{many:,} launches of 200 kernels, {label}", wide, ["analyze", wide, *options])
    case("32 launches, html", "analyze", small, "html")
    for form in ("html", "db"):
        case(f"{many:,} launches of 200 kernels, {form}", "analyze", wide, form)
    for form in ("text", "json", "html"):
        case(f"two of those compared, {form}", "compare", wide, form)
    output.unlink()

    launches = bench.demo("wide", 1_000, 200)
    for options in (["--format", "json"], ["--format", "csv"], ["--all"]):
        label = f"1,000 launches, each one, {options[-1]}"
        bench.case(label, launches, ["analyze", launches, "--per-dispatch", *options])
