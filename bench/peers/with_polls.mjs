// The method of Gemini CLI's own rig: node-pty, strip-ansi over all output, and a look every 200 ms.
// See src/lib.rs for what a driver takes and prints.

import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import stripAnsi from 'strip-ansi';

/** @typedef {{ expect_text?: string, press?: string, expect_exit?: number }} Step */
/** @typedef {{ command: string[], steps: Step[] }} Script */

const POLL_MS = 200;
const WAIT_MS = 120_000;

/**
 * @param {Script} script
 * @returns {Promise<void>}
 */
async function play({ command: [program, ...args], steps }) {
  const child = pty.spawn(program, args, { cols: 120, rows: 40 });
  let output = '';
  child.onData((data) => (output += data));
  /** @type {Promise<number>} */
  const ended = new Promise((resolve) => child.onExit(({ exitCode }) => resolve(exitCode)));
  for (const step of steps) {
    if (step.expect_text !== undefined) {
      const deadline = Date.now() + WAIT_MS;
      while (!stripAnsi(output).toLowerCase().includes(step.expect_text)) {
        if (Date.now() > deadline) throw new Error(`no ${step.expect_text}`);
        await sleep(POLL_MS);
      }
    } else if (step.press !== undefined) {
      child.write('\r');
    } else {
      if ((await ended) !== step.expect_exit) throw new Error('wrong exit');
      return;
    }
  }
  child.kill('SIGKILL');
}

/** @type {Script} */
const script = JSON.parse(process.argv[2]);
const runs = Number(process.argv[3]);
const began = performance.now();
for (let run = 0; run < runs; run++) await play(script);
console.log((performance.now() - began) / runs);
