"""pexpect, without its default pauses. See src/lib.rs for what a driver takes and prints."""

import json
import sys
import time
from typing import Any

import pexpect


def play(script: dict[str, Any]) -> None:
    program, *arguments = script["command"]
    child = pexpect.spawn(program, arguments, dimensions=(40, 120), timeout=120, maxread=65536)
    child.delaybeforesend = None
    child.delayafterread = None
    child.ptyproc.delayafterclose = 0
    child.ptyproc.delayafterterminate = 0
    for step in script["steps"]:
        if "expect_text" in step:
            child.expect_exact(step["expect_text"])
        elif "press" in step:
            child.send("\r")
        else:
            child.expect(pexpect.EOF)
            if child.wait() != step["expect_exit"]:
                sys.exit("wrong exit")
    if child.isalive():
        child.kill(9)
        child.wait()
    child.close()


def main() -> None:
    script, runs = json.loads(sys.argv[1]), int(sys.argv[2])
    began = time.perf_counter()
    for _ in range(runs):
        play(script)
    print((time.perf_counter() - began) * 1000 / runs)


main()
