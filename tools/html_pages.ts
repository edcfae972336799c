/** A notebook or a page of the manual as one HTML page, which needs no script and no network. */
import { stripVTControlCharacters } from "node:util";
import highlighter from "highlight.js";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import markedKatex from "marked-katex-extension";
import { type Cell, type CellOutput, withoutKernel } from "./notebook_files.ts";

const whole = (text: unknown): string => [text].flat().join("");

export function code(text: string, language = ""): string {
  const known = highlighter.getLanguage(language) ? language : "plaintext";
  return `<pre><code class="hljs">${highlighter.highlight(text, { language: known }).value}</code></pre>`;
}

export function escaped(text: string): string {
  return highlighter.highlight(text, { language: "plaintext" }).value;
}

/** How a page's links are written. */
export interface Links {
  /** Is given the target of each link and picture, and gives the one to write. */
  target(target: string): string;
  /** The address of a name's place in the reference, if it should be linked to. */
  name(name: string): string | undefined;
}

/** On a narrow screen a picture keeps a size at which its text can be read, and scrolls. */
function picture(source: string, description: string): string {
  return `<span class="picture" tabindex="0"><img alt="${description}" src="${source}"></span>`;
}

/** Equations that stand side by side go one under another on a narrow screen, each of them whole. */
function displayed(formula: string): string {
  const parts = /\\(begin|left)\b/.test(formula) ? [formula] : formula.split("\\qquad");
  const text = parts.length > 1
    ? parts.map((part) => `{${part.trim()}}`).join("\\qquad\\allowbreak")
    : formula;
  // Jupyter takes the dollar signs on the formula's own line, and the extension doesn't.
  return `$$\n${text.trim()}\n$$`;
}

export function markdownHtml(source: string, links: Links): string {
  const linked = new WeakSet<object>();
  const marked = new Marked(gfmHeadingId(), markedKatex({ nonStandard: true }), {
    renderer: {
      code: ({ text, lang }) => code(text, lang),
      image: ({ href, text }) => picture(escaped(href), escaped(text)),
      codespan(token): string | false {
        const address = !linked.has(token) && links.name(token.text.replace(/\(.*\)$/, ""));
        return address ? `<a href="${address}"><code>${escaped(token.text)}</code></a>` : false;
      },
    },
    walkTokens(token): void {
      if (token.type === "link" || token.type === "image") token.href = links.target(token.href);
      if (token.type === "link") token.tokens?.forEach((inner) => linked.add(inner));
    },
  });
  try {
    return marked.parse(source.replace(/^\$\$([^$]+)\$\$$/gm, (_, formula) => displayed(formula)), {
      async: false,
    });
  } catch (error) {
    // marked asks for every error to be reported to its makers, even one that a link of ours caused.
    if (error instanceof Error) error.message = error.message.replace(/\nPlease report this.*/, "");
    throw error;
  }
}

function outputHtml({ data = {}, text = data["text/plain"] as string }: CellOutput): string {
  const plain = escaped(stripVTControlCharacters(whole(text ?? "")));
  if (data["image/png"]) {
    return picture(`data:image/png;base64,${whole(data["image/png"]).replace(/\s/g, "")}`, plain);
  }
  return data["text/html"] ? withoutKernel(whole(data["text/html"])) : `<pre>${plain}</pre>`;
}

export function cellsHtml(cells: readonly Cell[], links: Links): string {
  return cells.map(({ cell_type, source, outputs = [] }) =>
    cell_type === "markdown" ? markdownHtml(whole(source), links) : code(whole(source), "typescript") +
      outputs.map((output) => `<div class="output">${outputHtml(output)}</div>`).join("")
  ).join("\n");
}

/** The way from a page to the top of the site. */
export function rootOf(page: string): string {
  return "../".repeat(page.split("/").length - 1);
}

/** `page` and the menu's targets are paths from the top of the site. */
export function pageHtml(page: string, content: string, menu: Readonly<Record<string, string>>): string {
  // A stored table has no heading, but opens with its caption.
  const body = content.includes("<h1")
    ? content
    : content.replace(/^<p><strong>(.*)<\/strong><\/p>/, "<h1>$1</h1>");
  const title = /<h1.*?>(.*?)<\/h1>/.exec(body)?.[1]?.replace(/<.*?>/g, "") ?? escaped(page),
    root = rootOf(page);
  const items = Object.entries(menu).map(([text, target]) => `<a href="${root}${target}">${text}</a>`);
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
