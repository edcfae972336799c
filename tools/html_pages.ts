/** A notebook or a page of the manual as one HTML page, which needs no script and no network. */
import { stripVTControlCharacters } from "node:util";
import highlighter from "highlight.js";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import markedKatex from "marked-katex-extension";
import type { Cell, CellOutput } from "./notebook_files.ts";

const whole = (text: unknown): string => [text].flat().join("");

function code(text: string, language = ""): string {
  const known = highlighter.getLanguage(language) ? language : "plaintext";
  return `<pre><code class="hljs">${highlighter.highlight(text, { language: known }).value}</code></pre>`;
}

const escaped = (text: string): string => highlighter.highlight(text, { language: "plaintext" }).value;

/** `relink` is given the target of each link and picture, and gives the one to write. */
export function markdownHtml(source: string, relink: (target: string) => string): string {
  const marked = new Marked(gfmHeadingId(), markedKatex({ nonStandard: true }), {
    renderer: { code: ({ text, lang }) => code(text, lang) },
    walkTokens(token): void {
      if (token.type === "link" || token.type === "image") token.href = relink(token.href);
    },
  });
  // Jupyter takes a displayed formula with its dollar signs on the same line; the extension wants them on their own.
  return marked.parse(source.replace(/^\$\$([^$]+)\$\$$/gm, (_, formula) => `$$\n${formula.trim()}\n$$`), {
    async: false,
  });
}

function outputHtml({ data = {}, text = data["text/plain"] as string }: CellOutput): string {
  const plain = escaped(stripVTControlCharacters(whole(text ?? "")));
  if (data["image/png"]) {
    return `<img alt="${plain}" src="data:image/png;base64,${whole(data["image/png"]).replace(/\s/g, "")}">`;
  }
  return data["text/html"] ? whole(data["text/html"]) : `<pre>${plain}</pre>`;
}

export function cellsHtml(cells: readonly Cell[], relink: (target: string) => string): string {
  return cells.map(({ cell_type, source, outputs = [] }) =>
    cell_type === "markdown" ? markdownHtml(whole(source), relink) : code(whole(source), "typescript") +
      outputs.map((output) => `<div class="output">${outputHtml(output)}</div>`).join("")
  ).join("\n");
}

/** `root` leads from the page to the top of the site. */
export function pageHtml(body: string, root: string, links: Readonly<Record<string, string>>): string {
  const title = /<h1.*?>(.*?)<\/h1>/.exec(body)?.[1]?.replace(/<.*?>/g, "") ?? "lexnorm";
  const items = Object.entries(links).map(([text, target]) => `<a href="${root}${target}">${text}</a>`);
  const navigation = `<nav>${items.join("")}</nav>`;
  return `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="stylesheet" href="${root}style/katex.min.css">
<link rel="stylesheet" href="${root}style/light.css" media="(prefers-color-scheme: light)">
<link rel="stylesheet" href="${root}style/dark.css" media="(prefers-color-scheme: dark)">
<link rel="stylesheet" href="${root}style/course.css">
${navigation}
<main>${body}</main>
${navigation}
</html>
`;
}
