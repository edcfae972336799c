/** What the tests of the page that cleans a file share. */
import { equal, match } from "node:assert/strict";
import type { Page } from "playwright-core";

/** Waits until a `page` command has printed its address. Disposing of it presses Ctrl-C, which must end it well. */
export async function serving(command: Deno.ChildProcess) {
  const errors = new Response(command.stderr).text(), reader = command.stdout.getReader();
  const address = new TextDecoder().decode((await reader.read()).value).trim();
  if (!address) throw new Error(await errors);
  return {
    address,
    async [Symbol.asyncDispose]() {
      command.kill("SIGINT");
      await reader.cancel();
      equal((await command.status).code, 0, await errors);
    },
  };
}

/** Takes a newcomer's way from the first screen to the sample's first term. */
export async function trySample(page: Page) {
  await page.getByRole("button", { name: "Try the sample" }).click();
  await page.getByRole("button", { name: "Clean and review" }).click();
  await page.getByLabel(/^What does .+ mean\?$/).waitFor();
  match(await page.locator("#row-list").innerText(), /wieght weight/);
}
