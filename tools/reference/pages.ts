/** The reference: a page for each subject, and an index. A thing's subject is the folder that defines it. */
import { code, escaped, markdownHtml } from "../html_pages.ts";
import type { Entry } from "./entries.ts";

/** In the order of the index. A folder that is not here is a subject under its own name. */
const SUBJECTS: Record<string, string> = {
  data: "Datasets and documents",
  models: "Training, saving and loading",
  systems: "Normalisers",
  embeddings: "Embeddings",
  evaluation: "Scores and errors",
  experiments: "Runs, tables and sweeps",
  normalise: "Cleaning raw text",
  files: "Spreadsheets and other files",
  annotate: "Drafting a dataset",
  display: "Tables, figures and progress",
  course: "The course's explorers and props",
  text: "Tokens",
  spelling: "Spelling",
  learn: "Trees and other learners",
  nn: "Layers",
  engine: "Backends and tensors",
  base: "Errors, settings and helpers",
};

const subjectOf = ({ file }: Entry): string => file.split("/")[1]!.replace(/\.ts$/, "");
const titleOf = (subject: string): string => escaped(SUBJECTS[subject] ?? subject);

/** Where each name is described, as a path from the top of the site. */
export function referenceLinks(entries: readonly Entry[]): Map<string, string> {
  return new Map(entries.map((entry) => [entry.name, `reference/${subjectOf(entry)}.html#${entry.name}`]));
}

function namesHtml(entries: readonly Entry[], links: ReadonlyMap<string, string>): string {
  const [values, types] = [false, true].map((isType) =>
    entries.filter((entry) => entry.isType === isType)
      .map(({ name }) => `<a href="../${links.get(name)}"><code>${name}</code></a>`).join(" ")
  );
  return `<p class="names">${values}</p>${types && `<p class="names">Types: ${types}</p>`}`;
}

function entryHtml(
  { name, file, declaration, documentation }: Entry,
  links: ReadonlyMap<string, string>,
): string {
  // The highlighter makes a title of each name that begins with a capital.
  const signature = code(declaration, "typescript").replace(
    /(?<=<span class="hljs-title class_[^"]*">)\w+(?=<)/g,
    (type) => type !== name && links.has(type) ? `<a href="../${links.get(type)}">${type}</a>` : type,
  );
  const prose = markdownHtml(documentation.replace(/\{@link(?:code)? ([^}]+)\}/g, "`$1`"), {
    target: (target) => target,
    name: (other) => other !== name && links.has(other) ? `../${links.get(other)}` : undefined,
  });
  return `<section class="entry"><h2 id="${name}"><code>${name}</code></h2>${signature}${prose}` +
    `<p class="source">Defined in ${escaped(file)}</p></section>`;
}

/** The body of each page, by its path from the top of the site. */
export function referencePages(entries: readonly Entry[]): Map<string, string> {
  const links = referenceLinks(entries);
  const sorted = entries.toSorted((a, b) =>
    Number(a.isType) - Number(b.isType) || a.name.localeCompare(b.name, "en")
  );
  const bySubject = Map.groupBy(sorted, subjectOf);
  const subjects = [...new Set([...Object.keys(SUBJECTS), ...bySubject.keys()])].filter((each) =>
    bySubject.has(each)
  );

  const pages = new Map<string, string>();
  let index = `<h1>Reference</h1><p>All that <code>import { … } from "lexnorm"</code> gives, by subject.</p>`;
  for (const subject of subjects) {
    const own = bySubject.get(subject)!, names = namesHtml(own, links);
    index += `<h2><a href="${subject}.html">${titleOf(subject)}</a></h2>${names}`;
    const body = own.map((entry) => entryHtml(entry, links)).join("\n");
    pages.set(`reference/${subject}.html`, `<h1>Reference: ${titleOf(subject)}</h1>${names}${body}`);
  }
  return pages.set("reference/index.html", index);
}
