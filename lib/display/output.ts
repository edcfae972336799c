/** One thing in several forms, by MIME type. A viewer shows the richest that it knows. */
export type Bundle = Record<string, unknown>;

/** Something to look at: rich as the last value of a notebook cell, and plain text in a terminal. */
export class Output {
  readonly #rich: () => Bundle | Promise<Bundle>;

  /** `rich` is called only when a notebook shows the output. */
  constructor(readonly text: string, rich: () => Bundle | Promise<Bundle>) {
    this.#rich = rich;
  }

  /** All its forms, by media type. */
  async bundle(): Promise<Bundle> {
    return { "text/plain": this.text, ...await this.#rich() };
  }

  /** Its plain text. */
  toString(): string {
    return this.text;
  }

  /** What `console.log` prints. */
  [Symbol.for("Deno.customInspect")](): string {
    return this.text;
  }

  /** What a notebook shows. */
  [Symbol.for("Jupyter.display")](): Promise<Bundle> {
    return this.bundle();
  }
}

/** An output with an HTML form. Its classes keep MathJax from reading text between dollar signs as a formula. */
export class HtmlOutput extends Output {
  /** `html` is shown as it is, so escape any text in it. */
  constructor(text: string, html: string) {
    super(text, () => ({ "text/html": `<div class="tex2jax_ignore mathjax_ignore">${html}</div>` }));
  }
}

export function inJupyter(): boolean {
  try {
    return Deno.jupyter !== undefined;
  } catch {
    return false;
  }
}

/** Shows outputs at once, for a cell that has more than one or makes them in a loop. Await it. */
export async function show(...outputs: readonly Output[]): Promise<void> {
  for (const output of outputs) {
    if (inJupyter()) await Deno.jupyter.display(await output.bundle(), { raw: true });
    else console.log(output.text);
  }
}
