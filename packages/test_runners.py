"""Runs the samples of both libraries under each test runner, and reads its report."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

PACKAGES = Path(__file__).parent
NPM_SAMPLES = str(PACKAGES / "npm/test/samples.test.mjs")
PYTHON_SAMPLES = str(PACKAGES / "python/tests/samples.py")
VITEST = [str(PACKAGES / "npm/node_modules/vitest/vitest.mjs"), "run", f"--root={PACKAGES / 'npm'}"]

RUNNERS = {
    "node:test": lambda name, report: [
        *["node", "--test", f"--test-name-pattern={name}"],
        *["--test-reporter=junit", f"--test-reporter-destination={report}", NPM_SAMPLES],
    ],
    "vitest": lambda name, report: [
        *["node", *VITEST, "-t", name, "--testTimeout=0"],
        *["--reporter=junit", f"--outputFile={report}"],
    ],
    "pytest": lambda name, report: [
        *[sys.executable, "-m", "pytest", "-p", "mcp_rig.plugin", "-p", "no:cacheprovider"],
        *[f"-k=test_{name}", f"--junitxml={report}", PYTHON_SAMPLES],
    ],
}

# What each failure says. Only the screen has the number.
FAILURES = {
    "sample_right": None,
    "sample_right_to_fail": None,
    "sample_wrong": ["pears", "42 apples"],
    "sample_swallowed": ["plums", "42 apples"],
    "sample_unused": ["model turn 1"],
    "sample_skipped": ["not today"],
}


def run(runner, name, folder):
    variables = {"PYTHONPATH": PACKAGES / "python", "MCP_RIG_OUT": folder / "out", "PIPE": folder / "pipe"}
    command = RUNNERS[runner](name, folder / "report.xml")
    return subprocess.Popen(command, cwd=folder, env=os.environ | variables, start_new_session=True)


@pytest.mark.parametrize("runner", RUNNERS)
def test_every_sample_gets_the_rigs_verdict(runner, tmp_path):
    assert run(runner, "sample", tmp_path).wait() == 1
    report = ElementTree.parse(tmp_path / "report.xml")
    tests = {test.get("name").removeprefix("test_"): test for test in report.iter("testcase")}
    unawaited = {} if runner == "pytest" else {"sample_unawaited": ["model turn 1"]}
    for name, words in (FAILURES | unawaited).items():
        text = ElementTree.tostring(tests[name], encoding="unicode")
        problems = {child.tag for child in tests[name]} & {"failure", "error", "skipped"}
        assert problems == ({"failure"} if words else set()), text
        assert all(word in text for word in words or []), text


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_runner_that_is_killed_during_a_wait_leaves_no_client(runner, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)

    def read():
        assert select.select([pipe], [], [], 60)[0], "nothing happened for a minute"
        return os.read(pipe, 10)

    process = run(runner, "endless", tmp_path)
    try:
        assert read() == b"up\n"
        process.kill()
        process.wait()
        # The client holds the pipe open for as long as it lives.
        assert read() == b""
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
