"""A client of `mcp-rig drive`, which does all the checking and judging."""

from mcp_rig.rig import Rig, RigError, Start, start
from mcp_rig.steps import Case

__all__ = ["Case", "Rig", "RigError", "Start", "start"]
