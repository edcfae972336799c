import { deepEqual } from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectPath } from "../lib/base/paths.ts";

const LAYERS = [
  ["base"],
  ["text", "data", "evaluation"],
  ["engine", "nn", "learn", "embeddings"],
  ["systems", "postprocess"],
  ["models"],
  ["normalise", "annotate", "experiments"],
  ["display", "bench", "cli"],
  ["mod.ts"],
];

Deno.test("imports run one way, and lib imports nothing outside itself but its manifest", () => {
  const layerOf = (file) => LAYERS.findIndex((folders) => folders.includes(file.split("/")[0]));
  const upwards = globSync("**/*.ts", { cwd: projectPath("lib") }).flatMap((file) => {
    const imports = Deno.readTextFileSync(projectPath("lib", file)).matchAll(
      /(?:from |import\()"(\.[^"]+)"/g,
    );
    return [...imports].map(([, path]) => join(dirname(file), path))
      .filter((target) =>
        target !== "../package.json" && (layerOf(target) < 0 || layerOf(target) > layerOf(file))
      )
      .map((target) => `${file} imports ${target}`);
  });
  deepEqual(upwards, []);
});
