import { deepEqual } from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectPath } from "../lib/base/paths.ts";

const LAYERS =
  ("base text files learn spelling data evaluation engine nn embeddings systems models normalise " +
    "page annotate experiments display course bench cli api clean.ts mod.ts").split(" ");

/** Each file of lib, with the files that it imports, for their types too. */
const IMPORTS = new Map(
  globSync("**/*.ts", { cwd: projectPath("lib") }).map((file) => {
    const found = Deno.readTextFileSync(projectPath("lib", file)).matchAll(/(?:from |import\()"(\.[^"]+)"/g);
    return [file, [...found].map(([, path]) => join(dirname(file), path))];
  }),
);

Deno.test("imports run one way, and lib imports nothing outside itself but its manifest", () => {
  const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);
  const upwards = [...IMPORTS].flatMap(([file, targets]) =>
    targets
      .filter((target) =>
        target !== "../package.json" && (layerOf(target) < 0 || layerOf(target) > layerOf(file))
      )
      .map((target) => `${file} imports ${target}`)
  );
  deepEqual(upwards, []);
});

Deno.test("no files import each other in a circle, not even for a type", () => {
  const circles = [], finished = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    if (finished.has(file)) return;
    for (const target of new Set(IMPORTS.get(file))) visit(target, [...trail, file]);
    finished.add(file);
  };
  for (const file of IMPORTS.keys()) visit(file, []);
  deepEqual(circles, [], circles.join("\n"));
});
