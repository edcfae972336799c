/** The default model as it is in a field that its lists don't cover. */
import stored from "../../data/default_model/model.json" with { type: "json" };
import { decodeArchive } from "../../lib/base/archive_format.ts";
import { randomStream } from "../../lib/base/random.ts";
import { Knowledge } from "../../lib/normalise/default_model/knowledge.ts";
import { DefaultModel } from "../../lib/normalise/default_model/model.ts";
import { DEFAULT_MODEL_KIND, type StoredModel } from "../../lib/normalise/default_model/stored.ts";
import { loadVocabulary } from "../../lib/spelling/vocabulary/mod.ts";

/** The share of the senses of the trades' lists that it has lost. It keeps those of the general list. */
const FORGOTTEN = 0.6;

export async function forgetfulModel(): Promise<DefaultModel> {
  const { knowledge, weights } = decodeArchive<StoredModel>(
    "the default model",
    Uint8Array.fromBase64(stored.base64),
    DEFAULT_MODEL_KIND,
  );
  const { names, senses } = knowledge.lists, general = names.indexOf("general");
  for (const [short, all] of senses) {
    const kept = all.filter(({ long, fields }) =>
      fields.includes(general) || randomStream(1, "forget", short, long)() >= FORGOTTEN
    );
    if (kept.length > 0) senses.set(short, kept);
    else senses.delete(short);
  }
  return new DefaultModel(new Knowledge(knowledge, await loadVocabulary()), weights);
}
