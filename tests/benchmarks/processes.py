"""Runs a command while watching the memory of all its processes."""

import compileall
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

import npuscope

_SAMPLE_S = 0.05


@dataclass
class Run:
    started_s: float  # on the clock of `time.time`, which the command can read too
    wall_s: float
    peak_mb: float
    stdout: str
    stderr: str


def compile_sources():
    """As installing does. Under PYTHONDONTWRITEBYTECODE, each process would compile them anew."""
    for folder in (Path(npuscope.__file__).parent, Path(__file__).parent):
        compileall.compile_dir(folder, quiet=1)


def watch(command, **environment):
    """Memory is the largest sum of resident sets, so shared libraries count once per process."""
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        started_s, peak_bytes = time.time(), 0
        process = psutil.Popen(command, stdout=stdout, stderr=stderr, env=os.environ | environment)
        while True:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak_bytes = max(peak_bytes, sum(one.memory_info().rss for one in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                status = process.wait(_SAMPLE_S)
                break
        wall_s = time.time() - started_s
        stdout.seek(0)
        stderr.seek(0)
        run = Run(started_s, wall_s, peak_bytes / 1e6, stdout.read(), stderr.read())
    if status:
        raise subprocess.SubprocessError(f"{command} ended with {status}:\n{run.stderr}")
    return run


def drive(path, cache, *parts):
    command = [sys.executable, "-m", "tests.benchmarks.launch", "drive", str(path), *parts]
    run = watch(command, NPUSCOPE_CACHE=cache)
    figures = json.loads(run.stdout)
    return {
        "first_view_s": figures.pop("first_view_at_s", figures["opened_at_s"]) - run.started_s,
        "open_s": figures.pop("opened_at_s") - run.started_s,
        "window_shown_s": figures.pop("shown_at_s") - run.started_s,
        "peak_mb": run.peak_mb,
    } | figures


def show(title, figures):
    print(
        title,
        *(f"  {name:<24}{value:10.2f}" for name, value in figures.items()),
        sep="\n",
        flush=True,
    )
