/**
 * The real lab in Chromium, for tests. Starting it is slow, so a test file starts it once and has steps:
 *
 *     Deno.test("...", { ignore: !CHROMIUM }, (test) => withLab(async (lab) => {
 *       const notebook = await lab.create(['import { table } from "lexnorm"', "table([{ a: 1 }])"]);
 *       await notebook.runAll();
 *       await notebook.output(1).locator("td").waitFor();
 *     }));
 */
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Browser, Page } from "playwright-core";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { asFreshReader, setUpForExecution } from "../tools/notebook_files.ts";

export const CHROMIUM = ["/usr/bin/chromium"].find(existsSync);

/** Long, because nothing should fail for a busy machine's sake. */
const PATIENCE_MILLISECONDS = 180_000;

const LANGUAGE_SERVERS = "**/lsp/status*";

export async function withChromium<T>(use: (browser: Browser) => Promise<T>): Promise<T> {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Saves a picture for a person to look at, if `LEXNORM_SCREENSHOTS` names a folder. */
export async function screenshot(subject: Pick<Page, "screenshot">, name: string) {
  const folder = Deno.env.get("LEXNORM_SCREENSHOTS");
  if (folder) await subject.screenshot({ path: join(folder, `${name}.png`) });
}

/** The notebook in front, and what a reader does to it. */
export class OpenNotebook {
  constructor(readonly page: Page, readonly path: string) {}

  get panel() {
    return this.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)");
  }

  /** A cell by its place among all the cells, from 0. */
  cell(index: number) {
    return this.panel.locator(`.jp-Cell[data-windowed-list-index="${index}"]`);
  }

  output(index: number) {
    return this.cell(index).locator(".jp-OutputArea");
  }

  async choose(menu: string, ...items: string[]) {
    await this.page.getByRole("menuitem", { name: menu, exact: true }).click();
    for (const item of items) {
      await this.page.locator(".lm-Menu-itemLabel").getByText(item, { exact: true }).last().click();
    }
  }

  /** Starts every cell. Wait for an output, or for `finished`. */
  runAll() {
    return this.choose("Run", "Run All Cells");
  }

  /** Waits until no cell is running or waiting to. */
  async finished() {
    await this.panel.locator(".jp-InputPrompt", { hasText: "*" }).first().waitFor({ state: "detached" });
  }

  /** Puts the cursor in a new cell under the active one, which holds `code`, and returns that cell. */
  async addCell(code = "") {
    await this.panel.locator('.jp-NotebookPanel-toolbar [data-command="notebook:insert-cell-below"]').click();
    const active = this.panel.locator(".jp-Cell.jp-mod-active");
    await active.locator(".cm-content").fill(code);
    return this.cell(Number(await active.getAttribute("data-windowed-list-index")));
  }

  /** Starts `code` in a new cell under the active one, and returns that cell's output. */
  async run(code: string) {
    const cell = await this.addCell(code);
    await this.choose("Run", "Run Selected Cell and Do not Advance");
    return cell.locator(".jp-OutputArea");
  }

  stop() {
    return this.panel.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click();
  }

  async setTheme(theme: "Light" | "Dark") {
    await this.choose("Settings", "Theme", `JupyterLab ${theme}`);
    await this.page.locator(`body[data-jp-theme-name="JupyterLab ${theme}"]`).waitFor({ state: "attached" });
    await this.page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
  }
}

export class Lab {
  #created = 0;

  constructor(readonly page: Page, readonly address: URL, private readonly folder: string) {}

  /** Switches help while typing on, for notebooks opened after this. It is off at first, being costly. */
  useLanguageServer() {
    return this.page.unroute(LANGUAGE_SERVERS);
  }

  /** Opens a notebook of the checkout, such as "notebooks/00_introduction.ipynb", alone. It is never saved. */
  async open(path: string) {
    await this.#visit(path);
    await this.page.getByText(/^Deno \| (Idle|Busy)/).waitFor();
    await this.page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
    return new OpenNotebook(this.page, path);
  }

  /** Opens a new notebook with these code cells. It can be saved, and is removed with the lab. */
  async create(sources: string[] = [""]) {
    const path = join(this.folder, `notebook${++this.#created}.ipynb`);
    const cells = sources.map((source, i) => (
      { cell_type: "code", id: `cell${i}`, source, metadata: {}, outputs: [], execution_count: null }
    ));
    const metadata = { kernelspec: { display_name: "Deno", language: "typescript", name: "deno" } };
    await Deno.writeTextFile(path, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
    return await this.open(relative(projectPath(), path));
  }

  /** Opens a new, empty notebook as a reader does: with the launcher's Deno button. */
  async createFromLauncher() {
    const folder = relative(projectPath(), this.folder);
    await this.#visit(folder);
    await this.page.locator(".jp-Launcher-cwd").getByText(folder).waitFor();
    await this.page.locator('.jp-LauncherCard[data-category="Notebook"]', { hasText: "Deno" }).click();
    await this.page.getByText("Deno | Idle").waitFor();
    return new OpenNotebook(this.page, join(folder, "Untitled.ipynb"));
  }

  #visit(path: string) {
    return this.page.goto(new URL(`/lab/tree/${path}${this.address.search}&reset`, this.address).href);
  }
}

/** Starts the lab as the README says, and gives `use` the address that it prints. */
async function withServer(env: Record<string, string>, use: (address: URL) => Promise<void>) {
  const scratch = env.LEXNORM_CACHE!, settings = join(scratch, "settings");
  // JupyterLab saves by itself every two minutes, and the course must stay as it is.
  await writeAtomically(
    join(settings, "@jupyterlab/docmanager-extension/plugin.jupyterlab-settings"),
    JSON.stringify({ autosave: false }),
  );
  const server = new Deno.Command(Deno.execPath(), {
    args: ["task", "lab", "--no-browser", "--port=0", `--FileCheckpoints.checkpoint_dir=${scratch}`],
    env: {
      ...env,
      JUPYTERLAB_WORKSPACES_DIR: join(scratch, "workspaces"),
      JUPYTERLAB_SETTINGS_DIR: settings,
    },
    cwd: projectPath(),
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const address = Promise.withResolvers<URL>();
  let log = "";
  // The pipe closes only when the server, its kernels and its language server have all ended.
  const closed = (async () => {
    for await (const text of server.stderr.pipeThrough(new TextDecoderStream())) {
      const found = /http:\/\/127\.0\.0\.1:\d+\/\S*token=\w+\s/.exec(log += text);
      if (found) address.resolve(new URL(found[0].trim()));
    }
    address.reject(new Error(`The lab did not start:\n${log}`));
  })();
  try {
    await use(await address.promise);
  } finally {
    server.kill("SIGINT");
    await Promise.all([server.status, closed]);
  }
}

/** Gives `use` the lab of a reader with a fresh clone and no network. `env` is added to the kernels' own. */
export async function withLab(use: (lab: Lab) => Promise<void>, env: Record<string, string> = {}) {
  const { env: { LEXNORM_BACKEND = "" } } = await setUpForExecution();
  // A notebook finds "lexnorm" only inside the checkout. Git ignores this folder, and Deno doesn't.
  const dir = projectPath("results/local");
  await Deno.mkdir(dir, { recursive: true });
  const folder = await Deno.makeTempDir({ dir, prefix: "lab-test-" });
  const inBrowser = (address: URL) =>
    withChromium(async (browser) => {
      const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, reducedMotion: "reduce" });
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      page.on("dialog", (dialog) => dialog.accept());
      await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
      // A request that is only held goes through when the browser closes.
      await page.route("**/api/contents/notebooks/**", (route) =>
        route.request().method() === "PUT" ? route.abort() : route.continue());
      await page.route(LANGUAGE_SERVERS, (route) =>
        route.fulfill({ json: { version: 2, sessions: {}, specs: {} } }));
      await use(new Lab(page, address, folder));
    });
  try {
    await asFreshReader((fresh) => withServer({ ...fresh, LEXNORM_BACKEND, ...env }, inBrowser));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
