/** What the page's one file carries besides its own script: data, in elements that no browser runs. */

/** The data of the page itself, in the element `#parts`. */
export interface PageParts {
  /** The worker's code. It expects a constant `STORED`, with what the element `#stored` holds. */
  worker: string;
  /** A CSV file to try the page with. */
  sample: string;
  licences: string;
}

/** An element that holds a value as JSON. */
export function dataElement(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${
    JSON.stringify(value).replaceAll("<", "\\u003c")
  }</script>\n`;
}

/**
 * The whole page. The model and the word lists come last, by their paths, so that the page shows before they are read,
 * and so that the light package can take them from its library.
 */
export function withStored(shell: string, stored: Readonly<Record<string, unknown>>): string {
  return shell + dataElement("stored", stored);
}
