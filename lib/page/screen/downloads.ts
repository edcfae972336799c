/** Handing the results to the browser as files. */
import { extensionOf } from "../../files/source.ts";
import type { Job, Results } from "../protocol.ts";
import { byId, counted, dim, element, showProgress } from "./dom.ts";
import type { EngineClient } from "./engine_client.ts";
import { clearProblem, notice, report } from "./problems.ts";

/** A browser may read a download's address some time after the click. */
const ADDRESS_MILLISECONDS = 60_000;

function save(content: Blob, name: string): void {
  // With this type no browser shows the file, or changes the ending of its name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MILLISECONDS);
}

export class Downloads {
  /** Those of the present answers, once they have been asked for. */
  #results?: Promise<Results>;
  /** The buttons whose files are being made. */
  readonly #pressed = new Set<string>();

  constructor(private readonly engine: EngineClient, { file, columns, inColumn }: Job) {
    const stem = file.name.slice(0, file.name.length - extensionOf(file.name).length);
    this.#offer("save-file", `${stem}-clean${file.name.slice(stem.length)}`, () => this.#cleaned("file"));
    this.#offer("save-edits", `${stem}-edits.jsonl`, () => this.#cleaned("edits"));
    this.#offer(
      "save-dictionary",
      `${stem}-dictionary.csv`,
      async () => [await engine.call("dictionary", []), ""],
    );
    byId("save-file-hint").textContent = columns.length === 0 || inColumn
      ? "With the edits made"
      : `With ${columns.length > 1 ? "clean columns" : "a clean column"} added`;
    byId("saved").textContent = "";
    byId("saving").hidden = true;
  }

  /** The answers have changed, so the file must be cleaned again. */
  outdate(): void {
    if (byId("saved").textContent) {
      byId("saved").textContent = "Your answers have changed since the last download.";
    }
    this.#results = undefined;
  }

  #offer(id: string, name: string, make: () => Promise<[content: Blob, remark: string]>): void {
    dim(id, false);
    byId(id).onclick = async () => {
      if (this.#pressed.has(id)) return;
      this.#pressed.add(id);
      dim(id, true);
      clearProblem();
      try {
        const [content, remark] = await make();
        save(content, name);
        byId("saved").textContent = `Downloaded ${name}${remark}.`;
      } catch (error) {
        this.#results = undefined;
        report(`${name} could not be made.`, error);
      } finally {
        this.#pressed.delete(id);
        dim(id, false);
        byId("saving").hidden = this.#pressed.size === 0;
      }
    };
  }

  async #cleaned(part: "file" | "edits"): Promise<[content: Blob, remark: string]> {
    const label = "Cleaning every row…";
    showProgress("saving", label);
    const coming = this.#results ??= this.engine.call("results", [], {
      progress: (progress) => showProgress("saving", label, progress),
      notice,
    });
    const results = await coming, { edits, changedTexts } = results.summary;
    const late = coming === this.#results ? "" : ", without the answers that you gave meanwhile";
    return [results[part], `: ${counted(edits, "edit")} in ${counted(changedTexts, "text")}${late}`];
  }
}
