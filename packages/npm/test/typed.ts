// Only compiled: the types take what is right, and refuse what is wrong.

import { test as nodeTest } from "node:test";
import { Rig } from "mcp-rig";
import { test } from "vitest";

nodeTest("node:test", async (t) => {
  await Rig.start(t, { command: ["true"] });
});

test("Vitest", async (t) => {
  const rig = await Rig.start(t, {
    servers: { calc: { preset: "echo", transport: "http", tools: [{ name: "add", own: 1 }] } },
    model: [{ call: { server: "calc", tool: "add", arguments: { a: 2 } } }, { say: "done" }],
  });
  await rig.launch();
  await rig.prompt("add", { label: "first" });
  await rig.server({ name: "calc", crash: 1 });
  await rig.expectText({ regex: "do+ne", wait: "1s" });
  await rig.expectIdle({ label: "rest" });
  // @ts-expect-error
  await rig.expectText({ txet: "done" });
  // @ts-expect-error
  await rig.prompt();
  // @ts-expect-error
  await Rig.start(t, { servers: { calc: { transport: "pigeon" } } });
});
