// node screenshot.mjs REPORT.html PICTURE.png [light|dark]: the page as it opens, without the lane that has the client's path.

import { withReport } from "./browser.mjs";

const [report, path, scheme] = process.argv.slice(2);
await withReport(report, { colorScheme: scheme === "dark" ? "dark" : "light" }, async (page) => {
  await page.getByRole("button", { name: "Other" }).click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path });
});
