/** One thing in several forms, by MIME type. A viewer shows the richest that it knows. */
export type Bundle = Record<string, unknown>;

/** Something to look at: rich as the last value of a notebook cell, and plain text in a terminal. */
export class Output {
  readonly #rich: () => Bundle | Promise<Bundle>;

  constructor(readonly text: string, rich: () => Bundle | Promise<Bundle>) {
    this.#rich = rich;
  }

  async bundle(): Promise<Bundle> {
    return { "text/plain": this.text, ...await this.#rich() };
  }

  toString(): string {
    return this.text;
  }

  [Symbol.for("Deno.customInspect")](): string {
    return this.text;
  }

  [Symbol.for("Jupyter.display")](): Promise<Bundle> {
    return this.bundle();
  }
}

/** An output with an HTML form. Its classes keep MathJax from reading text between dollar signs as a formula. */
export class HtmlOutput extends Output {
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
