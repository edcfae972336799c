import assert from "node:assert/strict";
import { randomCauchy, randomNormal } from "d3-random";
import { mean, range } from "../../lib/base/collections.ts";
import { randomStream } from "../../lib/base/random.ts";
import { affinities, gradientAt, tsne } from "../../lib/evaluation/tsne.ts";

/** Vector i belongs to cluster i mod 3. */
function clusters(count: number, scale = 1) {
  const draw = randomNormal.source(randomStream(7, "clusters"))();
  const centres = range(3).map(() => range(32).map(() => 2 * draw()));
  return range(count).map((i) => Float32Array.from(centres[i % 3]!, (centre) => scale * (centre + draw())));
}

/** The share of points whose nearest neighbour is of their own cluster. */
function purity(points: [number, number][]) {
  return mean(points.map(([x, y], i) => {
    const distances = points.map(([u, v], j) => i === j ? Infinity : Math.hypot(x - u, y - v));
    return Number(distances.indexOf(Math.min(...distances)) % 3 === i % 3);
  }));
}

Deno.test("t-SNE separates known clusters, few points or many, at any scale", async () => {
  for (const [count, scale] of [[60, 1], [12, 1], [30, 1e-4], [30, 1e4]] as const) {
    assert.equal(purity(await tsne(clusters(count, scale))), 1, `${count} points at scale ${scale}`);
  }
});

Deno.test("t-SNE depends on its seed and on nothing else", async () => {
  const vectors = clusters(12), first = await tsne(vectors, { seed: 1 });
  assert.deepEqual(await tsne(vectors, { seed: 1 }), first);
  assert.notDeepEqual(await tsne(vectors, { seed: 2 }), first);
});

Deno.test("t-SNE places Cauchy vectors, equal vectors and a lone vector", async () => {
  const draw = randomCauchy.source(randomStream(1, "tails"))();
  for (const vectors of [range(30).map(() => range(512).map(draw)), range(5).map(() => [0, 0]), [[1]]]) {
    const points = await tsne(vectors);
    assert.equal(points.length, vectors.length);
    assert.ok(points.flat().every((value) => Math.abs(value) <= 1));
  }
});

Deno.test("t-SNE refuses ragged, undefined and too many vectors", async () => {
  await assert.rejects(tsne([[1, 2], [1]]), /one width/);
  await assert.rejects(tsne([[1], [NaN]]), /finite/);
  await assert.rejects(tsne(range(501).map((i) => [i])), /up to 500/);
});

Deno.test("t-SNE's affinities and gradient are scikit-learn's", () => {
  const vectors = [[0, 0], [1, 0], [0, 2], [3, 3]], joint = affinities(vectors, 2);
  const found = [
    ...[1, 2, 3, 6, 7, 11].map((i) => joint[i]),
    ...gradientAt(Float64Array.from(vectors.flat()), joint, 1),
  ];
  // From `_joint_probabilities` and `_kl_divergence` of sklearn.manifold._t_sne.
  const upper = [0.172275, 0.12285, 0.006075, 0.073071, 0.03343, 0.092299];
  const gradient = [0.129242, -0.037106, -0.120596, 0.004944, -0.052198, 0.025057, 0.043552, 0.007105];
  [...upper, ...gradient].forEach((right, i) =>
    assert.ok(Math.abs(found[i] - right) < 2e-5, `${found[i]} for ${right}`)
  );
});
