/** The script that brings the static course's playground and embedding map to life, with no kernel. */
import { join } from "node:path";
import { build, stop } from "esbuild";
import { projectPath } from "../lib/base/paths.ts";
import { countLabels } from "../lib/data/label_counts.ts";
import { loadDataset } from "../lib/data/dataset.ts";
import { trainModel } from "../lib/models/train.ts";
import type { SampleModels } from "./static_widgets_page.ts";

const SCRIPT = "widgets.js";

async function sampleModels(): Promise<SampleModels> {
  const sample = await loadDataset("sample"), path = await Deno.makeTempFile({ suffix: ".model" });
  const [lookup, ranker] = await Promise.all(
    ["lookup", "ranker"].map((system) => trainModel(sample, { system, preset: "quick" })),
  );
  const files: string[] = [];
  try {
    for (const model of [lookup!, ranker!]) {
      await model.save(path);
      files.push((await Deno.readFile(path)).toBase64());
    }
  } finally {
    await Deno.remove(path);
  }
  const vocabulary = [...countLabels(sample.train, sample.case).keys()];
  return { files, vocabulary, threshold: Number(ranker!.info.config.settings.threshold) };
}

/**
 * Writes the script, with the sample's models in it, into the export at `folder`. Returns the HTML for the end of a
 * page that has widgets and lies one folder down, as the notebooks do.
 */
export async function writeWidgetAssets(folder: string): Promise<string> {
  try {
    await build({
      entryPoints: [projectPath("tools/static_widgets_page.ts")],
      outfile: join(folder, SCRIPT),
      bundle: true,
      minify: true,
      // A page that is opened from a disk may load no module.
      format: "iife",
      target: "es2022",
      define: { SAMPLE_MODELS: JSON.stringify(await sampleModels()) },
    });
  } finally {
    await stop();
  }
  return `<script defer src="../${SCRIPT}"></script>`;
}
