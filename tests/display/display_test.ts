import assert from "node:assert/strict";
import * as fc from "fast-check";
import { JSDOM } from "jsdom";
import { range } from "../../lib/base/collections.ts";
import { randomStream } from "../../lib/base/random.ts";
import { isDatasetAtHand, loadDataset } from "../../lib/data/dataset.ts";
import { commonestChanges } from "../../lib/data/statistics.ts";
import { architectureFigure } from "../../lib/course/architecture.ts";
import { categoryTable, countDataset, COUNTED_DATASETS, datasetCounts } from "../../lib/course/datasets.ts";
import { LiveMonitor } from "../../lib/display/live.ts";
import {
  barPlot,
  type Figure,
  heatmap,
  learningCurve,
  linePlot,
  markEdits,
  maskSlurs,
  type Output,
  scatterPlot,
  setMasking,
  table,
} from "../../lib/display/mod.ts";
import type { Bundle } from "../../lib/display/output.ts";
import { overlap, placeLabels } from "../../lib/display/word_labels.ts";

const page = async (output: Output) => JSDOM.fragment((await output.bundle())["text/html"] as string);
const textsIn = (parent: ParentNode, selector: string) =>
  [...parent.querySelectorAll(selector)].map((element) => element.textContent);
const drawn = async (figure: Figure) => JSDOM.fragment(await figure.svg());

const AWKWARD = ["<SELF>", "<script>", "<3", "<b>x</b>", "&amp;", "$x$", '"%{x}"'];
const AXES = { title: "A title", x: "across", y: "up" };
// Spelt backwards, so that the file itself shows none.
const [SLUR, RESPELT] = ["sreggin", "zakkin"].map((word) => [...word].reverse().join("")) as [string, string];

Deno.test("a table aligns its plain form, and goes by keys and not by their order", () => {
  const rows = [{ name: "a", count: 39343, f1: 0.5 }, { f1: 1, name: "long name", kept: true }];
  assert.equal(
    table(rows, { title: "Title", note: "Note" }).text,
    "Title\nname        count      f1  kept\na          39,343  0.5000\nlong name          1.0000  yes\nNote",
  );
  assert.match(table([]).text, /No rows/);
  assert.match(
    table(range(2000).map((i) => ({ i })), { limit: 2 }).text,
    /^i\n0\n1\nThe first 2 of 2,000\.$/,
  );
});

Deno.test("any text stays text in a table, a heat map and a sentence", async () => {
  const text = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.string({ unit: fc.constantFrom(..."<>&\"'/$;#bi"), minLength: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(text, async (token) => {
      const cells = await page(table([{ [token]: token }], { title: token, note: token }));
      assert.deepEqual(textsIn(cells, "p, th, td"), [token, token, token, token]);
      const shaded = await page(heatmap([[1]], { rows: [token], columns: [token] }));
      assert.deepEqual(textsIn(shaded, "th, td"), ["", token, token, "1"]);
      const sentence = await page(markEdits({ tokens: [token, "x"], labels: [token, token] }));
      assert.deepEqual(textsIn(sentence, "p"), [`${token} x ${token}`]);
    }),
    { seed: 1, numRuns: 40 },
  );
  assert.equal(table([{ a: "\x1b[2J\nb" }]).text, "a\n [2J b");
});

Deno.test("edits are marked, and judged against the gold labels", () => {
  const tokens = ["EE", "hurt", "l", "fore", "arm", "Today"];
  const gold = { tokens, labels: ["employee", "hurt", "left", "forearm", "", "today"] };
  assert.equal(markEdits(gold).text, "[EE → employee] hurt [l → left] [fore → forearm] [arm → ∅] Today");
  assert.equal(
    markEdits({ tokens, labels: ["employee", "hut", "long", "forearm", "arm", "Today"] }, { gold }).text,
    "[EE → employee] [hurt → hut ✗ should be: hurt] [l → long ✗ should be: left] [fore → forearm] " +
      "[arm ✗ missed: ∅] Today",
  );
  assert.throws(() => markEdits([gold, gold], { gold }), /2 documents, not 1/);
});

Deno.test("slurs are masked in every form of every output, until masking is switched off", async () => {
  const document = { tokens: [RESPELT], labels: [SLUR] };
  const outputs = [
    table([{ token: RESPELT, labels: [SLUR], nested: { SLUR } }], { title: SLUR.toUpperCase() }),
    markEdits(document),
    barPlot([{ label: SLUR, value: 1, group: RESPELT }], AXES),
    scatterPlot([{ x: 0, y: 0, label: `#${SLUR}` }], AXES),
    architectureFigure(document),
  ];
  for (const output of outputs) {
    const shown = JSON.stringify("spec" in output ? output.spec : await output.bundle()).toLowerCase();
    assert.ok(shown.includes("n******") && !shown.includes(SLUR) && !shown.includes(RESPELT), shown);
  }
  assert.deepEqual(document, { tokens: [RESPELT], labels: [SLUR] });
  const innocent = "Nigeria night nice retarder fire-retardant niggling petcock above analysis";
  assert.equal(maskSlurs(innocent), innocent);
  setMasking(false);
  const unmasked = maskSlurs(SLUR);
  setMasking(true);
  assert.equal(unmasked, SLUR);
});

Deno.test(
  "two of Twitter's ten commonest changes are masked",
  { ignore: !isDatasetAtHand("twitter") },
  async () => {
    const lines = table(commonestChanges((await loadDataset("twitter")).train)).text.split("\n");
    assert.equal(lines.filter((line) => /^n\*+ +n\*+ /.test(line)).length, 2);
  },
);

Deno.test("a figure is Plotly and a small PNG in one output, with its title, axes, ticks and points", async () => {
  const points = range(6).map((i) => ({ x: i % 3, y: 10 * i, group: i < 3 ? "one" : "two" }));
  const figure = linePlot(points, AXES), bundle = await figure.bundle(), svg = await drawn(figure);
  assert.deepEqual(Object.keys(bundle), ["text/plain", "application/vnd.plotly.v1+json", "image/png"]);
  const png = Uint8Array.fromBase64(bundle["image/png"] as string);
  assert.equal(new TextDecoder().decode(png.slice(1, 4)), "PNG");
  assert.ok(png.length > 5000 && png.length < 40_000, `${png.length} bytes`);
  assert.deepEqual(textsIn(svg, ".legendtext, .gtitle, .xtitle, .ytitle"), [
    "one",
    "two",
    "A title",
    "across",
    "up",
  ]);
  assert.deepEqual(textsIn(svg, ".xtick text"), ["0", "1", "2"]);
  assert.ok(textsIn(svg, ".ytick text").includes("40"));
  assert.equal(svg.querySelectorAll(".scatterlayer .point").length, 6);
  assert.throws(() => linePlot(range(10_001).map((x) => ({ x, y: x })), AXES), /up to 10000 points/);
});

Deno.test("a steep learning curve has a log scale with few ticks", async () => {
  const svg = await drawn(learningCurve([{ epoch: 1, loss: 1.7 }, { epoch: 2, loss: 0.06 }]));
  assert.deepEqual(textsIn(svg, ".ytick text"), ["0.05", "0.1", "0.2", "0.5", "1", "2"]);
});

Deno.test("a long title is wrapped, and the plot moves down to make room", async () => {
  const title = range(40).map((i) => `word${i}`).join(" "), bars = [{ label: "a", value: 1 }];
  const [short, long] = [barPlot(bars, AXES), barPlot(bars, { ...AXES, title })];
  const lines = textsIn(await drawn(long), ".gtitle .line");
  assert.equal(lines.join(" "), title);
  assert.ok(lines.length > 2 && lines.every((line) => line.length < 100));
  assert.equal(long.spec.layout.margin.t - short.spec.layout.margin.t, 20 * (lines.length - 1));
});

Deno.test("the values beside bars stay inside the plot, at both ends", async () => {
  const bars = [-6.933, 12.267].map((value, i) => ({ label: "canonical=true", value, group: `group ${i}` }));
  const svg = await drawn(barPlot(bars, AXES));
  const width = Number(svg.querySelector(".plotclip rect").getAttribute("width"));
  const texts = [...svg.querySelectorAll(".bartext")];
  assert.equal(texts.length, 2);
  for (const text of texts) {
    const centre = Number(/translate\(([-\d.]+)/.exec(text.getAttribute("transform"))[1]);
    assert.ok(centre > 17 && centre < width - 17, `${text.textContent} is at ${centre} of ${width}`);
  }
});

Deno.test("with intervals, each value is written at full size, past its whisker and level with its bar", async () => {
  const figure = barPlot([
    { label: "a", group: "ours", value: -0.001, low: -0.01, high: 0.008 },
    { label: "b", group: "ours", value: 0.35, low: 0.3, high: 0.4 },
    { label: "b", group: "published", value: 0.002 },
  ], AXES);
  assert.deepEqual(textsIn(await drawn(figure), ".annotation-text").length, 3);
  const { annotations, xaxis } = figure.spec.layout;
  assert.deepEqual(annotations.map(({ x, y, xanchor }) => [x, y, xanchor]), [
    [-0.01, -0.2, "right"],
    [0.4, 0.8, "left"],
    [0.002, 1.2, "left"],
  ]);
  assert.ok(xaxis.range[0] < -0.03 && xaxis.range[1] > 0.42);
});

Deno.test("tokens stay text in figures", async () => {
  const scatter = await drawn(scatterPlot(AWKWARD.map((label, x) => ({ x, y: x, label })), AXES));
  assert.deepEqual(textsIn(scatter, ".annotation-text"), AWKWARD);
  const bars = await drawn(barPlot(AWKWARD.map((label, value) => ({ label, value })), AXES));
  assert.deepEqual(textsIn(bars, ".ytick text"), AWKWARD);
  const model = await drawn(architectureFigure({ tokens: ["l", "leg"], labels: ["left", "leg"] }));
  assert.ok(
    ["l", "left", "leg", "<SELF>"].every((text) => textsIn(model, ".annotation-text").includes(text)),
  );
});

Deno.test("a hundred word labels find places that don't overlap, even from one clump", () => {
  const random = randomStream(1, "labels"), area = { width: 775, height: 475 };
  for (const spread of [1, 0.1]) {
    const at = (size: number) => size * (0.5 + spread * (random() - 0.5));
    const points = range(100).map((i) => ({ x: at(area.width), y: at(area.height), label: `word${i}` }));
    const places = placeLabels(points, area).filter((place) => place !== undefined);
    assert.equal(places.length, 100);
    assert.ok(places.every((a) => places.every((b) => a === b || !overlap(a, b))));
  }
});

Deno.test("the live monitor shows time left and SVG frames, and leaves only a Plotly curve", async () => {
  const places: Bundle[][] = [];
  const screen = () => {
    const frames = places[places.push([]) - 1]!;
    return (bundle: Bundle) => Promise.resolve(void frames.push(bundle));
  };
  let time = 0;
  const monitor = new LiveMonitor(new AbortController().signal, undefined, screen, () => time);
  const curve = [];
  // A resumed training: 100 steps were done before, and 10 more take 5 seconds.
  for (const epoch of [1, 2, 3]) {
    curve.push({ epoch, loss: 1 / epoch });
    await monitor.progress({ task: "training", done: 90 + 10 * epoch, total: 480, unit: "steps", curve });
    time += 5000;
  }
  await monitor.close();
  const [status, plot] = places as [Bundle[], Bundle[]];
  assert.deepEqual(status.slice(-2).map((frame) => frame["text/plain"]), [
    "training: 120 of 480 steps, about 3 min left",
    "",
  ]);
  assert.deepEqual(plot.map((frame) => "image/svg+xml" in frame), [true, true, true, false]);
  assert.match(JSON.stringify(plot.at(-1)!["application/vnd.plotly.v1+json"]), /"x":\[1,2,3\]/);
});

for (const name of COUNTED_DATASETS) {
  Deno.test(`the stored counts of ${name} are fresh`, { ignore: !isDatasetAtHand(name) }, async () => {
    const advice = "run `deno run -A tools/count_datasets.ts`, then `deno task notebooks 01`";
    assert.deepEqual(datasetCounts(name), countDataset(await loadDataset(name)), advice);
  });
}

Deno.test("Tables 1 and 2 need no download, and their totals on the test set are the paper's", () => {
  assert.match(categoryTable("correct").text, /^Total +39,343 +39,343 +0 /m);
  assert.match(categoryTable("erroneous").text, /^Total +2,451 +2,451 +0 /m);
});
