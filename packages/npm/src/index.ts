// A client of `mcp-rig drive`, which does all the checking and judging.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { binary } from "./binary.js";
import { endWithRunner } from "./runner.js";
import { type Case, type StepOptions, Steps } from "./steps.js";

export type * from "./steps.js";

/** The context that Vitest or `node:test` gives a test. */
export type TestContext = { signal?: AbortSignal } & (
  | { onTestFinished(hook: () => Promise<void>): void }
  | { after(hook: () => Promise<void>): void }
);

export interface Options {
  /** A profile's name or file. By default `MCP_RIG_CLIENT`, or the case's `clients`. */
  client?: string;
  /** The client's executable, or a command such as `node dist/cli.js`. */
  bin?: string;
  /** More options of `mcp-rig drive`, such as `--keep`. */
  flags?: readonly string[];
}

/** One event, as in the `journal.jsonl` of a kept run. */
export interface JournalEntry {
  /** Seconds since the case began. */
  at: number;
  kind: string;
  [key: string]: unknown;
}

/** The rig's own report, with the screen. */
export class RigError extends Error {
  override name = "RigError";
}

/** A running case. */
export class Rig extends Steps {
  /** The client's private home folder. */
  home = "";
  /** The client's working folder. */
  project = "";
  readonly #input;
  readonly #answers;
  readonly #ending: Promise<{ passed: boolean; report: string }>;
  #isJudged = false;

  private constructor(executable: string, { client, bin, flags = [] }: Options, signal?: AbortSignal) {
    super();
    const named = Object.entries({ client, bin }).filter(([, value]) => value !== undefined);
    const child = spawn(executable, ["drive", ...named.map(([name, value]) => `--${name}=${value}`), ...flags], {
      signal,
    });
    endWithRunner(child);
    let report = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (report += text));
    child.on("error", (error) => (report += `${error.message}\n`));
    // A rig that has ended shows by its missing answer.
    this.#input = child.stdin.on("error", () => {});
    this.#answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.#ending = new Promise((resolve) =>
      child.on("close", (code, killedBy) =>
        resolve({ passed: code === 0, report: killedBy ? `${report}mcp-rig was ended by ${killedBy}` : report }),
      ),
    );
  }

  /** Starts the case, and returns when its client is ready. It is judged when the test ends, at the latest. */
  static async start(test: TestContext, keys: Case, options: Options = {}): Promise<Rig> {
    const executable = binary();
    const judge = async (): Promise<void> => (rig.#isJudged ? undefined : rig.finish());
    if ("onTestFinished" in test) {
      test.onTestFinished(judge);
    } else if ("after" in test) {
      test.after(judge);
    } else {
      throw new TypeError("the first argument is the test's context, so that the case is judged when the test ends");
    }
    const rig = new Rig(executable, options, test.signal);
    try {
      ({ home: rig.home, project: rig.project } = await rig.#ask<{ home: string; project: string }>(keys));
    } catch (error) {
      // The error is its verdict.
      rig.#isJudged = true;
      rig.#input.end();
      throw error;
    }
    return rig;
  }

  /** The visible rows, as text. */
  async screen(): Promise<string> {
    return (await this.#ask<{ screen: string }>({ read: "screen" })).screen;
  }

  /** Everything that the servers and the model have seen. */
  async journal(): Promise<JournalEntry[]> {
    return (await this.#ask<{ journal: JournalEntry[] }>({ read: "journal" })).journal;
  }

  /** Ends the case, and throws unless it has passed. */
  async finish(): Promise<void> {
    this.#input.end();
    const { passed, report } = await this.#ending;
    // Only now, since a test may end without waiting for this.
    this.#isJudged = true;
    if (!passed) throw new RigError(report.replace(/^error: /, "").trimEnd());
    process.stderr.write(report);
  }

  protected async step(verb: string, value: unknown, options?: StepOptions): Promise<void> {
    await this.#ask(value === undefined && !options ? verb : { [verb]: value ?? null, ...options });
  }

  async #ask<Answer>(line: unknown): Promise<Answer> {
    if (this.#input.writableEnded) throw new RigError("the case is finished");
    this.#input.write(`${JSON.stringify(line, refuseWhatIsNoJson)}\n`);
    const next = await this.#answers.next();
    const answer = next.done ? { error: (await this.#ending).report } : JSON.parse(next.value);
    if (!answer.ok) throw new RigError(answer.error);
    return answer;
  }
}

/** JSON would leave it out, or make it `{}` or `null`, and an expectation would then ask for less. */
function refuseWhatIsNoJson(key: string, value: unknown): unknown {
  if (value instanceof RegExp) throw new TypeError(`give ${value} as text, under \`regex\` or \`$regex\``);
  const isJson =
    typeof value === "object"
      ? /^\[object (Object|Array|Null)\]$/.test(Object.prototype.toString.call(value))
      : typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (!isJson) throw new TypeError(`\`${key}\` is ${String(value)}, which JSON cannot hold`);
  return value;
}
