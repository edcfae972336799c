/**
 * `deno run -A tools/page/measure.ts FILE`: takes a file through the page in Chromium, with the columns that the page
 * suggests. Prints each step's processor time, and the longest time for which the screen could not have answered a key.
 */
import { pathToFileURL } from "node:url";
import { withChromium } from "../../tests/lab.ts";
import { buildPage } from "./build.ts";

const ANSWERS = 10;
/** Chromium tells of each task that keeps the screen busy for more than 50 ms. */
const WATCH_PAUSES = `globalThis.pauses = [];
  new PerformanceObserver((list) => pauses.push(...list.getEntries())).observe({ type: "longtask" })`;

const [file] = Deno.args;
if (!file) throw new Error("Usage: deno run -A tools/page/measure.ts FILE");
const saved = await Deno.makeTempFile({ suffix: ".html" });
await Deno.writeTextFile(saved, await buildPage());

await withChromium(async (browser) => {
  const page = await browser.newPage({ offline: true }), system = await browser.newBrowserCDPSession();
  page.setDefaultTimeout(0);
  await page.goto(pathToFileURL(saved).href);
  await page.evaluate(WATCH_PAUSES);

  const seconds = async (): Promise<number> =>
    (await system.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer")
      .reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const measure = async (step: string, work: () => Promise<unknown>): Promise<void> => {
    const before = await seconds();
    await work();
    const pause = await page.evaluate("Math.max(0, ...pauses.splice(0).map(({ duration }) => duration))");
    console.log(
      `${step}: ${(await seconds() - before).toFixed(1)} s, longest pause ${pause || "under 50"} ms`,
    );
  };

  await measure(
    "columns",
    () => page.setInputFiles("#file", file).then(() => page.waitForSelector("#setup")),
  );
  await measure("rows", () => page.click("#go").then(() => page.waitForSelector("#row-list li")));
  await measure("terms", () => page.waitForSelector("#asking"));
  await measure(`${ANSWERS} answers`, async () => {
    for (let i = 0; i < ANSWERS; i++) {
      const term = await page.innerText("#term");
      await page.keyboard.press("Enter");
      await page.locator("#latest-title", { hasText: `“${term}”` }).waitFor();
    }
  });
  await measure("download", () => Promise.all([page.waitForEvent("download"), page.click("#save-file")]));
}).finally(() => Deno.remove(saved));
