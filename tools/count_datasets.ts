/** Stores the counts that notebook 01 shows with no download. Run it when a dataset or a category's rule changes. */
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { loadDataset } from "../lib/data/dataset.ts";
import { countDataset, COUNTED_DATASETS, type DatasetCounts } from "../lib/course/datasets.ts";

const counts: Record<string, DatasetCounts> = {};
for (const name of COUNTED_DATASETS) counts[name] = countDataset(await loadDataset(name));
await writeAtomically(projectPath("lib/course/dataset_counts.json"), `${JSON.stringify(counts, null, 2)}\n`);
