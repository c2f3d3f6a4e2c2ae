#!/usr/bin/env python3
"""Measures cuda-migrate beside ripgrep, clang-tidy or another build of itself, in one run."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import shapes

PATTERN = ("clockRate|memoryClockRate|computeMode|deviceOverlap|cudaThreadSynchronize|cuCtxCreate"
           "|cudaMemAdvise|cudaMemPrefetchAsync|sm_[567][0-9]|compute_[567][0-9]")
TOOLKITS = Path(__file__).resolve().parents[2] / "tool/toolkits"
Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def run_once(command: Command, folder: Path) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"bench: {command[0]} exited with {child.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(jobs: list[tuple[Command, Path]], runs: int) -> list[Cost]:
    """Median times and peak memory of each job. They take turns, after one turn to warm up."""
    turns = [[run_once(*job) for job in jobs] for _ in range(runs + 1)][1:]
    return [Cost(statistics.median(each.seconds for each in costs),
                 statistics.median(each.cpu_seconds for each in costs),
                 max(each.megabytes for each in costs)) for costs in zip(*turns)]


def scan(binary: Path) -> Command:
    return [binary.resolve(), "--from", "12.9", "--to", "13.0"]


def clang_tidy(source: Path, includes: list[str]) -> Command:
    """Parses the file against CUDA 12.9, with one cheap check."""
    root = Path(subprocess.run([TOOLKITS, "path", "12.9"], check=True, text=True,
                               stdout=subprocess.PIPE).stdout.strip())
    command: Command = [
        "clang-tidy-19", "--checks=-*,modernize-replace-random-shuffle", source, "--", "-x", "cuda",
        "--cuda-host-only", "-nocudalib", f"--cuda-path={root}/prefix", f"-I{root}/include", "-w",
        *(f"-I{directory}" for directory in includes)]
    return command


def findings(binary: Path, tree: Path) -> set[str]:
    """Each with its message and its fix."""
    report = subprocess.run([*scan(binary), "--format", "json"], cwd=tree, stdout=subprocess.PIPE,
                            stderr=subprocess.DEVNULL).stdout
    return {json.dumps(each) for each in json.loads(report)["findings"]}


def finds_the_same(ours: Path, other: Path, tree: Path) -> bool:
    new, old = findings(ours, tree), findings(other, tree)
    for sign, changed in ("-", old - new), ("+", new - old):
        for each in sorted(changed):
            print(sign, each)
    print(f"findings: {len(old & new)} the same, {len(old - new)} only in the other build, "
          f"{len(new - old)} only in this one")
    return new == old


def measure_tree(tree: Path, options: argparse.Namespace) -> None:
    jobs: dict[str, Command] = {"ripgrep": ["rg", "-w", "-c", PATTERN, "."],
                                "tree": scan(options.binary)}
    if options.against:
        jobs["the other build"] = scan(options.against)
    for file in options.files:
        jobs[str(file)] = [*scan(options.binary), file]
    peer, *costs = compare([(each, tree) for each in jobs.values()], options.runs)
    for name, cost in zip(list(jobs)[1:], costs):
        print(f"{name}: {cost.seconds:.3f} s, ripgrep {peer.seconds:.3f} s: "
              f"{cost.seconds / peer.seconds:.1f} times ripgrep; peak {cost.megabytes:.0f} MB")


def measure_parse(tree: Path, source: Path, options: argparse.Namespace) -> None:
    tidy = clang_tidy(source, options.includes)
    if subprocess.run(tidy, cwd=tree, stdout=subprocess.DEVNULL).returncode:
        sys.exit("bench: clang-tidy cannot parse the file; give its include directories")
    ours, peer = compare([([*scan(options.binary), source], tree), (tidy, tree)], options.runs)
    print(f"{source}: {ours.seconds:.3f} s, clang-tidy {peer.seconds:.3f} s: "
          f"{peer.seconds / ours.seconds:.0f} times faster")


def measure_shapes(options: argparse.Namespace) -> None:
    for name, shape in shapes.SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            trees = [shape.write(size, Path(scratch, str(size)))
                     for size in (shape.size, 10 * shape.size)]
            small, large = compare([([*scan(options.binary), shape.scanned], tree)
                                    for tree in trees], options.runs)
        print(f"{name} {10 * shape.size}: {large.cpu_seconds:.2f} s of CPU, "
              f"{large.cpu_seconds / small.cpu_seconds:.1f} times that of a tenth; "
              f"peak {large.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, nargs="?", help="without one, generated trees that grow")
    parser.add_argument("--binary", type=Path, default="build/bin/cuda-migrate")
    parser.add_argument("--against", type=Path, metavar="BINARY",
                        help="also time this build, and fail if its findings differ")
    parser.add_argument("--file", dest="files", type=Path, action="append", default=[],
                        help="also time this file of the tree on its own")
    parser.add_argument("-I", dest="includes", action="append", default=[], metavar="DIRECTORY",
                        help="also have clang-tidy parse the first --file, with this directory")
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args()
    if not options.tree:
        return measure_shapes(options)
    measure_tree(options.tree, options)
    if options.files and options.includes:
        measure_parse(options.tree, options.files[0], options)
    if options.against and not finds_the_same(options.binary, options.against, options.tree):
        sys.exit(1)


if __name__ == "__main__":
    main()
