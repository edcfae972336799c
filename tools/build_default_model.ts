/** Builds the default model of `normalise`: `deno run -A tools/build_default_model.ts`. */
import { encodeArchive } from "../lib/base/archive_format.ts";
import { writeAtomically } from "../lib/base/files.ts";
import { projectPath } from "../lib/base/paths.ts";
import { loadDataset } from "../lib/data/dataset.ts";
import { fetchSource } from "../lib/data/download.ts";
import { readTerms } from "../lib/files/lists.ts";
import { sourceOf } from "../lib/data/sources.ts";
import { accidentNarratives, withoutDocuments } from "../lib/data/narratives.ts";
import { learnKnowledge } from "../lib/normalise/default_model/knowledge.ts";
import { DEFAULT_MODEL_KIND } from "../lib/normalise/default_model/stored.ts";

const sample = await loadDataset("sample");
// The narratives come without the test reports. Those that the model is tuned on are dropped too.
const narratives = withoutDocuments(await accidentNarratives(), (await loadDataset("us-accidents-1k")).train);
const listed = await readTerms(await fetchSource(sourceOf("lexicons/scowl.american.70")), "latin1");
const names = listed.filter((word) => /^[A-Z][a-z]{2,}$/.test(word));
const knowledge = learnKnowledge(sample.train, [...new Set(narratives)], names);
const base64 = encodeArchive(DEFAULT_MODEL_KIND, knowledge).toBase64();
await writeAtomically(projectPath("data/default_model/model.json"), `${JSON.stringify({ base64 })}\n`);
console.log(
  `${knowledge.readings.size} forms from the sample; ${knowledge.ngrams.words.length} words and ` +
    `${knowledge.ngrams.following.ids.length} pairs from ${narratives.length} narratives`,
);
