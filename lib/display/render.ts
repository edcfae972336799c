/** Draws Plotly figures with no browser. Plotly runs in a private jsdom window, so no global is touched. */
// deno-lint-ignore-file no-explicit-any -- neither Plotly nor the window's classes have types here
import { createRequire } from "node:module";
import { createCanvas } from "@napi-rs/canvas";
import { Resvg } from "@resvg/resvg-js";
import { JSDOM } from "jsdom";
import { fingerprint } from "../base/hash.ts";

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const ruler = createCanvas(1, 1).getContext("2d");

function inheritedStyle(element: any, property: string): string {
  if (!element) return "";
  return element.style?.getPropertyValue(property) || inheritedStyle(element.parentElement, property);
}

/** The box after the element's transform. The one turn that it follows is that of a vertical axis's title. */
function transformed(box: Box, element: any): Box {
  const numbersOf = (name: string): number[] =>
    new RegExp(`${name}\\(([^)]+)`).exec(element.getAttribute("transform"))?.[1]?.split(/[, ]+/).map(
      Number,
    ) ?? [];
  const [dx = 0, dy = 0] = numbersOf("translate"), [angle, cx = 0, cy = 0] = numbersOf("rotate");
  const { x, y, width, height } = box;
  const turned = angle === -90
    ? { x: cx + y - cy, y: cy + cx - x - width, width: height, height: width }
    : box;
  return { ...turned, x: turned.x + dx, y: turned.y + dy };
}

function onPage(box: Box, element: any): Box {
  return element ? onPage(transformed(box, element), element.parentElement) : box;
}

function textBox(element: any): Box {
  const size = parseFloat(inheritedStyle(element, "font-size")) || 12;
  ruler.font = `${size}px ${inheritedStyle(element, "font-family") || "sans-serif"}`;
  const spans = [...element.querySelectorAll("tspan.line")], lines = spans.length > 0 ? spans : [element];
  const width = Math.max(...lines.map((line) => ruler.measureText(line.textContent).width));
  const anchor = element.getAttribute("text-anchor");
  return {
    x: Number(element.getAttribute("x")) - width * (anchor === "end" ? 1 : anchor === "middle" ? 0.5 : 0),
    y: Number(element.getAttribute("y")) - 0.9 * size,
    width,
    height: size * (1.15 + 1.3 * (lines.length - 1)),
  };
}

/** jsdom lays nothing out, and Plotly only ever measures text and groups of it. */
function boxOf(element: any): Box {
  if (element.localName === "text" || element.localName === "tspan") return textBox(element);
  const children = element.localName === "g" ? [...element.children] : [];
  const boxes = children.map((child) => transformed(boxOf(child), child)).filter((box) => box.width > 0);
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const x = Math.min(...boxes.map((box) => box.x)), y = Math.min(...boxes.map((box) => box.y));
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}

/** The only paths that Plotly measures here are arrows, which are straight. */
function endsOf(path: any): [x0: number, y0: number, x1: number, y1: number] {
  return path.getAttribute("d").slice(1).split(/[L,]/).map(Number);
}

function lengthOf(path: any): number {
  const [x0, y0, x1, y1] = endsOf(path);
  return Math.hypot(x1 - x0, y1 - y0);
}

const window: any =
  new JSDOM("<!doctype html><body>", { runScripts: "outside-only", pretendToBeVisual: true })
    .window;
window.URL.createObjectURL = () => "";
Object.assign(window.SVGElement.prototype, {
  getBBox(): Box {
    return boxOf(this);
  },
  getComputedTextLength(): number {
    return boxOf(this).width;
  },
  getTotalLength(): number {
    return lengthOf(this);
  },
  getPointAtLength(length: number): object {
    const [x0, y0, x1, y1] = endsOf(this), share = length / (lengthOf(this) || 1);
    return { x: x0 + share * (x1 - x0), y: y0 + share * (y1 - y0) };
  },
  getBoundingClientRect(): object {
    const box = onPage(boxOf(this), this);
    return { ...box, left: box.x, top: box.y, right: box.x + box.width, bottom: box.y + box.height };
  },
});
window.eval(Deno.readTextFileSync(createRequire(import.meta.url).resolve("plotly.js-dist")));

export async function renderSvg(
  spec: { data: object[]; layout: { width: number; height: number } },
): Promise<string> {
  const { width, height } = spec.layout;
  // Plotly accepts only plain objects of its own window.
  const own = window.JSON.parse(JSON.stringify(spec));
  const svg: string = await window.Plotly.toImage(own, { format: "svg", width, height, imageDataOnly: true });
  // Plotly names its clipping paths at random. Named after the figure, they are the same each time, and still
  // differ between two figures on one page.
  const random = /id="defs-(\w+)"/.exec(svg)![1]!, name = fingerprint(spec).slice(0, 8);
  const steady = svg.replace(/(?<=\bid="|url\('?#)[^"')]+(?=[^<>]*>)/g, (id) => id.replace(random, name))
    .replace(/(?<=class="trace scatter) trace\w+/g, "");
  // resvg can't read a quoted reference.
  return steady.replace(/url\('(#[^']+)'\)/g, "url($1)");
}

export function renderPng(svg: string, zoom: number): Uint8Array {
  return new Resvg(svg, { fitTo: { mode: "zoom", value: zoom }, background: "white" }).render().asPng();
}
