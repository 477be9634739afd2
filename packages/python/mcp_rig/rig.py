"""One `mcp-rig drive` process, and the lines that it takes."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import IO, Any, Protocol

from mcp_rig.steps import Case, StepOptions, Steps

PathLike = str | os.PathLike[str]


class RigError(AssertionError):
    """The rig's own report, with the screen."""


class Rig(Steps):
    """A running case. `start` and the fixture `start_rig` make one."""

    def __init__(self, process: subprocess.Popen[bytes], report: IO[bytes], case: Case) -> None:
        __tracebackhide__ = True
        assert process.stdin and process.stdout
        self._process, self._input, self._answers, self._report = process, process.stdin, process.stdout, report
        answer = self._ask(case)
        self.home = Path(answer["home"])
        """The client's private home folder."""
        self.project = Path(answer["project"])
        """The client's working folder."""

    def screen(self) -> str:
        """The visible rows, as text."""
        return str(self._ask({"read": "screen"})["screen"])

    def journal(self) -> list[dict[str, Any]]:
        """Everything that the servers and the model have seen."""
        return list(self._ask({"read": "journal"})["journal"])

    def finish(self) -> None:
        """Ends the case, and raises unless it has passed."""
        __tracebackhide__ = True
        report = self._end()
        if self._process.returncode != 0:
            raise RigError(report)
        sys.stderr.write(report)

    def _end(self) -> str:
        with suppress(BrokenPipeError):
            self._input.close()
        code = self._process.wait()
        self._report.seek(0)
        report = self._report.read().decode(errors="replace").removeprefix("error: ")
        return report + (f"mcp-rig was ended by signal {-code}" if code < 0 else "")

    def _step(self, verb: str, value: object, options: StepOptions) -> None:
        __tracebackhide__ = True
        self._ask(verb if value is None and not options else {verb: value, **options})

    def _ask(self, line: object) -> dict[str, Any]:
        __tracebackhide__ = True
        if self._input.closed:
            raise RigError("the case is finished")
        # A rig that has ended shows by its missing answer.
        with suppress(BrokenPipeError):
            self._input.write(json.dumps(line, default=os.fspath).encode() + b"\n")
            self._input.flush()
        text = self._answers.readline()
        answer: dict[str, Any] = json.loads(text) if text else {"ok": False, "error": self._end()}
        if not answer["ok"]:
            raise RigError(answer["error"])
        return answer


class Start(Protocol):
    """The fixture `start_rig`: as `start`, without `with`."""

    def __call__(
        self, case: Case, *, client: PathLike | None = None, bin: PathLike | None = None, flags: Sequence[str] = ()
    ) -> Rig: ...


@contextmanager
def start(
    case: Case, *, client: PathLike | None = None, bin: PathLike | None = None, flags: Sequence[str] = ()
) -> Iterator[Rig]:
    """Starts the case, and judges it when the block ends without an exception.

    `client` and `bin` are those options of `mcp-rig drive`, and `flags` are more of them.
    """
    __tracebackhide__ = True
    named = [f"--{name}={os.fspath(value)}" for name, value in [("client", client), ("bin", bin)] if value is not None]
    command = [os.environ.get("MCP_RIG_BINARY") or _installed_binary(), "drive", *named, *flags]
    with (
        tempfile.TemporaryFile() as report,
        # Leaving this closes the rig's output, and that ends it even in a wait.
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=report) as process,
    ):
        rig = Rig(process, report, case)
        yield rig
        if process.returncode is None:
            rig.finish()


@cache
def _installed_binary() -> str:
    for file in metadata.files("mcp-rig") or []:
        if file.name == "mcp-rig":
            return str(file.locate())
    raise FileNotFoundError("this install has no mcp-rig executable; set MCP_RIG_BINARY to one")
