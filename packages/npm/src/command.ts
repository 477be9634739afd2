#!/usr/bin/env node
// `npx mcp-rig`: hands over to the executable, and ends as that does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { binary } from "./binary.js";

const COULD_NOT_RUN = 3;

try {
  const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => child.kill(signal));
  }
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = COULD_NOT_RUN;
}
