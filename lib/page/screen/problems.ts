/** Telling the user what went wrong. */
import { LexnormError, messageOf, Stopped } from "../../base/errors.ts";
import { byId, element } from "./dom.ts";

/** The library's messages name the command's options. */
const ON_THIS_PAGE: [RegExp, string][] = [
  [
    /; name its encoding with --encoding.*/,
    ". If it is text at all, choose its encoding below: Excel often saves Windows-1252, or UTF-16LE",
  ],
  [/give --encoding (\S+)/, "choose the encoding $1 below"],
  [/(?<=\.) [^.]*--model.*/, ""],
  [/Without --in-column/, "With a new column"],
];

/** A message of the library's, in the page's terms. */
function reworded(message: string): string {
  return ON_THIS_PAGE.reduce((text, [option, words]) => text.replace(option, words), message);
}

export function showProblem(title: string, cause: string): void {
  byId("problem").replaceChildren(element("b", {}, title), cause.replace(/\.?$/, "."));
  byId("problem").scrollIntoView({ block: "nearest" });
}

/** Tells something that is no error, once. */
export function notice(message: string): void {
  const text = reworded(message),
    isNew = ![...byId("notices").children].some(({ textContent }) => textContent === text);
  if (isNew) byId("notices").append(element("li", {}, text));
}

export function clearProblem(): void {
  byId("problem").replaceChildren();
}

/** Shows an error, unless it only says that the user has gone on to something else. */
export function report(title: string, error: unknown): void {
  if (error instanceof Stopped) return;
  const cause = reworded(messageOf(error));
  showProblem(title, error instanceof LexnormError ? cause : `The page failed unexpectedly: ${cause}`);
}
