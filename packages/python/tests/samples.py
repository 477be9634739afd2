"""A user's tests, which test_runners.py runs. Only those called `right` should pass."""

import os
from contextlib import suppress

import pytest

from mcp_rig import RigError

COMMAND = ["bash", "-c", "echo $((6 * 7)) apples | tee made; read -r"]


def test_sample_right(start_rig):
    rig = start_rig({"command": COMMAND})
    rig.expect_text("42 apples", label="shown")
    rig.expect_file("made")
    assert (rig.project / "made").exists()
    assert "42 apples" in rig.screen()
    assert any(entry.get("topic") == "step" for entry in rig.journal())
    rig.press("enter")
    rig.expect_no_survivors()


def test_sample_right_to_fail(start_rig):
    with pytest.raises(RigError, match="expects nothing"):
        start_rig({"command": COMMAND}).finish()
    with pytest.raises(RigError, match="--no-such-flag"):
        start_rig({"command": COMMAND}, flags=["--no-such-flag"])


def test_sample_wrong(start_rig):
    rig = start_rig({"command": COMMAND})
    rig.expect_text("apples")
    rig.expect_text({"text": "pears", "wait": "50ms"})


def test_sample_swallowed(start_rig):
    rig = start_rig({"command": COMMAND})
    rig.expect_text("apples")
    with suppress(RigError):
        rig.expect_text({"text": "plums", "wait": "50ms"})


def test_sample_unused(start_rig):
    rig = start_rig({"command": COMMAND, "model": [{"say": "never asked for"}], "wait": "50ms"})
    rig.expect_text({"text": "apples", "wait": "1m"})


def test_sample_skipped(start_rig):
    start_rig({"command": COMMAND, "skip": "not today"})


def test_endless(start_rig):
    rig = start_rig({"command": ["bash", "-c", 'exec >"$0"; echo up; sleep 3600', os.environ["PIPE"]]})
    rig.expect_text({"text": "never", "wait": "1h"})
