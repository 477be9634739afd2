"""Only checked by mypy: the types take what is right, and refuse what is wrong."""

from mcp_rig import Start


def use(start_rig: Start) -> None:
    rig = start_rig(
        {
            "servers": {"calc": {"preset": "echo", "transport": "http", "tools": [{"name": "add", "own": 1}]}},
            "model": [{"call": {"server": "calc", "tool": "add", "arguments": {"a": 2}}}, {"say": "done"}],
        }
    )
    rig.launch()
    rig.prompt("add", label="first")
    rig.server({"name": "calc", "crash": 1})
    rig.expect_text({"regex": "do+ne", "wait": "1s"})
    rig.expect_idle(label="rest")
    rig.expect_text({"txet": "done"})  # type: ignore[arg-type]
    rig.prompt()  # type: ignore[call-arg]
    start_rig({"servers": {"calc": {"transport": "pigeon"}}})  # type: ignore[typeddict-item]
