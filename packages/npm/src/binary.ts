import { createRequire } from "node:module";

/** The `mcp-rig` executable: `MCP_RIG_BINARY`, or the one in this platform's package. */
export function binary(): string {
  const name = `mcp-rig-${process.platform}-${process.arch}`;
  try {
    return process.env.MCP_RIG_BINARY || createRequire(import.meta.url).resolve(`${name}/mcp-rig`);
  } catch (cause) {
    throw new Error(`the package ${name} is not installed; install it, or set MCP_RIG_BINARY to an mcp-rig executable`, {
      cause,
    });
  }
}
