/** What notebook 02b says of its curves, read from its saved figures. It uses no stored run. */
import { ok } from "node:assert/strict";
import { notebookPaths, readNotebook } from "../../tools/notebook_files.ts";

const { cells } = await readNotebook(notebookPaths(["02b"])[0]);

function curvesOf(title) {
  const { data } = cells.flatMap(({ outputs = [] }) => outputs)
    .find(({ data }) => String(data?.["text/plain"]) === `Figure: ${title}`);
  return Object.fromEntries(data["application/vnd.plotly.v1+json"].data.map(({ name, y }) => [name, y]));
}

Deno.test("momentum ends at a small fraction of the loss", () => {
  const curves = curvesOf("With and without momentum");
  ok(curves["momentum 0.9"].at(-1) < curves["momentum 0"].at(-1) / 10);
});

Deno.test("the slope vanishes in the plain cell, and only the GRU that keeps gets past tossing a coin", () => {
  const powers = curvesOf("The slope fades"), losses = curvesOf("Learning to remember");
  ok(powers["plain cell"].at(-1) < -4 && powers["GRU that keeps"].at(-1) > -1);
  const coin = Math.log(2) / powers.GRU.length;
  for (const name of ["plain cell", "GRU"]) ok(Math.abs(losses[name].at(-1) / coin - 1) < 0.05, name);
  ok(losses["GRU that keeps"].at(-1) < coin / 10);
});

Deno.test("the development loss falls and then rises; dropout eases that, and does not end it", () => {
  const curves = curvesOf("With and without dropout"), eased = curves["development, with dropout"];
  for (const curve of [curves.development, eased]) {
    ok(Math.min(curve[0], curve.at(-1)) > 1.1 * Math.min(...curve));
  }
  ok(curves.training.at(-1) < 0.01 && curves["training, with dropout"].at(-1) > curves.training.at(-1));
  ok(eased.at(-1) < curves.development.at(-1) && Math.min(...eased) < Math.min(...curves.development));
});
