"""Timing whole commands in turn, so that the machine's moods fall on all of them alike."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    folder: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    status: int = 0
    # Runs before each call, untimed.
    prepare: Callable[[], object] = lambda: None

    def run(self, *wrapper: str) -> float:
        self.prepare()
        environment = {**os.environ, **self.environment}
        with tempfile.TemporaryFile() as errors:
            started = time.perf_counter()
            status = subprocess.call([*wrapper, *self.arguments], cwd=self.folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
            seconds = time.perf_counter() - started
            if status != self.status:
                errors.seek(0)
                raise SystemExit(f"{self.arguments} exited with {status}:\n{errors.read().decode()}")
        return seconds

    def megabytes(self) -> float:
        """Peak resident memory. GNU time takes it, since a child of Python would count Python's."""
        with tempfile.NamedTemporaryFile("r") as report:
            self.run("time", "--quiet", "--format=%M", f"--output={report.name}")
            return int(report.read()) / 1024


def race(title: str, rivals: Mapping[str, Command], rounds: int, weighings: int = 1) -> None:
    """Prints each rival's median time and memory, and their ratios to the first one's."""
    memory = [[command.megabytes() for _ in range(weighings)] for command in rivals.values()]
    times = zip(*([command.run() for command in rivals.values()] for _ in range(rounds)))
    medians = [(statistics.median(seconds), statistics.median(peaks)) for seconds, peaks in zip(times, memory)]
    print(f"\n{title}")
    for name, (seconds, peak) in zip(rivals, medians):
        print(f"  {name:<40} {seconds * 1e3:>10.2f} ms {seconds / medians[0][0]:>7.2f}x {peak:>9.1f} MB {peak / medians[0][1]:>7.2f}x", flush=True)
