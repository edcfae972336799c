/// <reference lib="dom" />
/** The few ways in which the screen touches the document. No string is ever read as HTML. */
import type { Progress } from "../../base/monitor.ts";

/** An element of `page.html`. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. A string among its children is text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Dims a button. Unlike a disabled one it keeps the focus, so its handler must allow for a press. */
export function dim(id: string, isDimmed: boolean): void {
  byId(id).setAttribute("aria-disabled", String(isDimmed));
}

/** Marks an element as the present one of its list, or not. */
export function setCurrent(item: Element, isCurrent: boolean): void {
  if (isCurrent) item.setAttribute("aria-current", "true");
  else item.removeAttribute("aria-current");
}

/** Shows how far some work has come, in the elements `ID-label` and `ID-bar`. */
export function showProgress(id: string, label: string, progress?: Progress): void {
  const bar = byId<HTMLProgressElement>(`${id}-bar`);
  byId(id).hidden = false;
  byId(`${id}-label`).textContent = label;
  if (progress && progress.done > 0 && progress.done < progress.total) {
    bar.value = progress.done / progress.total;
  } else bar.removeAttribute("value");
}

/** A count with its noun. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
