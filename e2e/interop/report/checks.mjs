// node checks.mjs CHECK REPORT.html: e2e/tests/interop_report.rs makes the report that each check expects.

import assert from "node:assert/strict";
import { withReport } from "./browser.mjs";

const screen = async (page) => (await page.locator(".line").allTextContents()).join("\n").trimEnd();
const chosen = (page) => page.getByRole("option", { selected: true }).and(page.locator("li"));
const event = (page, text) => page.locator("#events li", { hasText: text }).first();
const style = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);
const heading = (page, name) => page.locator("h2", { hasText: name }).waitFor();

async function open(page, name) {
  await page.getByRole("link", { name }).click();
  await heading(page, name);
}

const checks = {
  async conversation(page) {
    await heading(page, "wrong::reference");
    assert.match(await chosen(page).textContent(), /step 3.*expect_text.*never said/);
    assert.match(await page.locator("#details").textContent(), /wrong\.yaml:\d+/);
    assert.match(await screen(page), /Finished adding/);

    await event(page, "tools/call #").click();
    assert.doesNotMatch(await screen(page), /Finished adding/);
    assert.match(await screen(page), /add them/);
    assert.match(await page.locator("#details").innerText(), /big: 9007199254740993/);

    await event(page, "tool result").click();
    await page.locator("#details summary", { hasText: "body" }).first().waitFor();
    assert.match(await page.locator("#details").textContent(), /sum is 5/);
    await page.getByRole("button", { name: "Model" }).click();
    assert.equal(await event(page, "tool result").isVisible(), false);

    const labels = await page.getByRole("link").evaluateAll((links) => links.map((link) => link.ariaLabel));
    assert.deepEqual(labels, [
      "disputed::reference: disputed, does so",
      "known::reference: failed as known",
      "right::reference: passed",
      "skipped::reference: skipped",
      "wrong::reference: failed",
    ]);
    await open(page, "skipped::reference");
    assert.equal(await page.locator("#player").isVisible(), false);
    assert.match(await page.locator("#verdict").textContent(), /NO_SUCH_VARIABLE is not set/);
    await open(page, "known::reference");
    assert.match(await chosen(page).textContent(), /✗ step 1/);
    await page.reload();
    await heading(page, "known::reference");

    const light = await style(page.locator("body"), "backgroundColor");
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await style(page.locator("body"), "backgroundColor"), light);
  },

  async terminal(page) {
    const run = (text) => page.locator(".run", { hasText: text });
    const box = (locator) => locator.boundingBox();
    await event(page, "step 1").click();
    assert.equal(await screen(page), "red 日本 e\u0301│end");
    assert.equal(await style(run("red"), "color"), "rgb(255, 0, 1)");
    assert.equal(await style(run("red"), "fontWeight"), "700");
    const whole = await box(page.locator("#screen"));
    const column = async (locator) => Math.round((((await box(locator)).x - whole.x) / whole.width) * 40);
    assert.equal(await column(run("end")), 11);
    assert.equal(await column(page.locator(".cursor")), 14);
    assert.equal(await page.locator(".line").count(), 6);

    await page.locator("#events").press("End");
    assert.equal(await screen(page), "second");
    assert.equal(await page.locator(".cursor").isVisible(), false);
    assert.equal(await page.locator(".line").count(), 10);
    assert.ok((await box(page.locator("#screen"))).width > whole.width * 1.4);

    await page.keyboard.press("Home");
    assert.equal(await screen(page), "");
    await page.keyboard.press("ArrowRight");
    assert.match(await screen(page), /^red/);
    await page.locator("#scrub").press("End");
    assert.equal(await screen(page), "second");

    // On the page's own fake clock, so that nothing here depends on the machine's speed.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.keyboard.press(" ");
    assert.equal(await screen(page), "");
    await page.getByRole("button", { name: "Pause" }).click();
    await page.clock.runFor(1000);
    assert.equal(await screen(page), "");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.fastForward(600_000);
    assert.equal(await screen(page), "second");
    assert.equal(await page.locator("#play").textContent(), "Play");
  },

  async markup(page) {
    const markup = "</script><!--<img src=x onerror=alert(1)>";
    assert.ok((await screen(page)).includes(markup));
    assert.ok((await page.locator("#verdict").textContent()).includes(markup));
    assert.ok((await page.locator("#matrix").textContent()).includes("<img src=x>"));
    let details = "";
    for (const item of await page.locator("#events li:visible").all()) {
      await item.click();
      details += await page.locator("#details").textContent();
      assert.equal(await page.locator("img").count(), 0);
      assert.doesNotMatch(await page.locator("#panes").textContent(), /[\x1b\u202e]/);
    }
    assert.ok(details.includes(`text: ${markup}\\u{202e}`) && details.includes("__proto__: 1"), details);
    const policy = await page.locator("meta[http-equiv]").getAttribute("content");
    assert.match(policy, /^default-src 'none'; script-src 'sha256-/);
    assert.doesNotMatch(policy, /unsafe/);
  },

  async inspection(page) {
    const markup = "</td></pre><img src=x onerror=alert(1)>";
    assert.ok((await page.locator("h1").textContent()).includes(markup));
    const row = page.locator("#tools tr").nth(1);
    assert.equal(await row.locator("th").textContent(), `${markup}\\u{202e}`);
    assert.deepEqual(await page.locator("#tools tr").first().locator("th").allTextContents(), ["tool", "faithful", "lossy"]);
    const [same, lost] = await row.locator("td").all();
    assert.equal(await same.locator("summary").textContent(), "same");
    assert.equal(await lost.locator("summary").textContent(), "lost");
    assert.ok(await lost.locator("del").first().isHidden());
    await lost.locator("summary").focus();
    await page.keyboard.press("Enter");
    assert.ok(await lost.locator("del", { hasText: `Says ${markup}` }).isVisible());
    assert.equal(await page.locator("img, script, a").count(), 0);
    assert.doesNotMatch(await page.locator("body").textContent(), /[\x1b\u202e]/);
  },

  async many(page) {
    assert.equal(await page.getByRole("link").count(), 95 * 7);
    await heading(page, "case90::toy0");
    const pane = await page.locator("#overview").boundingBox();
    const cell = await page.locator("a[aria-current]").boundingBox();
    assert.ok(cell.y > pane.y && cell.y < pane.y + pane.height, "the failure is scrolled into view");

    await page.getByRole("checkbox").focus();
    for (const key of ["Tab", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await heading(page, "case89::toy2");
    assert.match(await screen(page), /toy2 is ready/);
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("#play:focus").count(), 1);
    await page.getByRole("button", { name: "Next failure" }).click();
    await heading(page, "case90::toy0");

    await page.getByRole("checkbox").check();
    assert.equal(await page.getByRole("link").count(), 7);
    await page.getByRole("checkbox").uncheck();
    await page.getByRole("searchbox").fill("CASE1");
    assert.equal(await page.getByRole("link").count(), 10 * 7);
  },
};

const [check, report] = process.argv.slice(2);
await withReport(report, {}, checks[check]);
