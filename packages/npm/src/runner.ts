// Vitest and `node --test` run a test in a worker process, which lives on if they are killed.

import type { ChildProcess } from "node:child_process";

/** No event tells a worker of `node --test` that its parent is gone. */
const POLL_MS = 200;

const isWorker = process.env.NODE_TEST_CONTEXT !== undefined || process.send !== undefined;
const runner = process.ppid;

export function endWithRunner(rig: ChildProcess): void {
  if (!isWorker) return;
  const watch = setInterval(() => process.ppid === runner || rig.kill(), POLL_MS).unref();
  rig.on("close", () => clearInterval(watch));
}
