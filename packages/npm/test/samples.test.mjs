// A user's tests, which test_runners.py runs under either runner. Only those called `right` should pass.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Rig } from "mcp-rig";

const { test } = await import(process.env.VITEST ? "vitest" : "node:test");
const command = ["bash", "-c", "echo $((6 * 7)) apples | tee made; read -r"];

test("sample_right", async (t) => {
  const rig = await Rig.start(t, { command });
  await rig.expectText("42 apples", { label: "shown" });
  await rig.expectFile("made");
  assert.ok(existsSync(`${rig.project}/made`));
  assert.match(await rig.screen(), /42 apples/);
  assert.ok((await rig.journal()).some((entry) => entry.topic === "step"));
  await assert.rejects(rig.expectMcp({ params: /a/ }), /as text/);
  await assert.rejects(rig.expectMcp({ params: { id: undefined } }), /`id` is undefined/);
  await rig.press("enter");
  await rig.expectNoSurvivors();
});

test("sample_right_to_fail", async (t) => {
  await assert.rejects((await Rig.start(t, { command })).finish(), /expects nothing/);
  await assert.rejects(Rig.start(t, { command }, { flags: ["--no-such-flag"] }), /--no-such-flag/);
  await assert.rejects(Rig.start({ command }), /the test's context/);
});

test("sample_wrong", async (t) => {
  const rig = await Rig.start(t, { command });
  await rig.expectText("apples");
  await rig.expectText({ text: "pears", wait: "50ms" });
});

test("sample_swallowed", async (t) => {
  const rig = await Rig.start(t, { command });
  await rig.expectText("apples");
  rig.expectText({ text: "plums", wait: "50ms" }).catch(() => {});
});

test("sample_unused", async (t) => {
  const rig = await Rig.start(t, { command, model: [{ say: "never asked for" }], wait: "50ms" });
  await rig.expectText({ text: "apples", wait: "1m" });
});

test("sample_unawaited", async (t) => {
  const rig = await Rig.start(t, { command, model: [{ say: "never asked for" }], wait: "50ms" });
  await rig.expectText({ text: "apples", wait: "1m" });
  rig.finish().catch(() => {});
});

test("sample_skipped", async (t) => {
  await Rig.start(t, { command, skip: "not today" });
});

test("endless", async (t) => {
  const rig = await Rig.start(t, { command: ["bash", "-c", 'exec >"$0"; echo up; sleep 3600', process.env.PIPE] });
  await rig.expectText({ text: "never", wait: "1h" });
});
