// Opens a report in headless Chromium: the one that CHROMIUM names, or the one on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** @returns {string} */
function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find((path) => existsSync(path));
  if (found) return found;
  console.error("Chromium is missing: install it (on Debian, `apt install chromium`), or set CHROMIUM to its executable");
  process.exit(3);
}

/**
 * Fails if the page makes a request, opens a dialog, breaks its policy or throws.
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<unknown>} use
 */
export async function withReport(file, options, use) {
  // Chromium cannot start its sandbox as root.
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE, chromiumSandbox: process.getuid?.() !== 0 });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true, ...options });
    const address = pathToFileURL(file).href;
    /** @type {string[]} */
    const faults = [];
    page.on("request", (request) => request.url().split("#")[0] !== address && faults.push(`request: ${request.url()}`));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    await page.goto(address);
    if (faults.length === 0) await use(page);
    if (faults.length > 0) throw new Error(faults.join("\n"));
  } finally {
    await browser.close();
  }
}
