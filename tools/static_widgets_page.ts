/// <reference lib="dom" />
/** Runs in the static course's pages, where there is no kernel: it draws the playground and the map by itself. */
import { mapView } from "../lib/course/explorers/map_view.ts";
import { playgroundView } from "../lib/course/explorers/playground_view.ts";
import type { Player } from "../lib/course/explorers/reading.ts";
import { fold } from "../lib/data/convention.ts";
import { attach } from "../lib/display/widget/client.js";
import { html } from "../lib/display/widget/markup.ts";
import { frameOf, type View } from "../lib/display/widget/view.ts";
import { openLightModel } from "../lib/models/light_model.ts";

/** What the sample taught. */
export interface SampleModels {
  /** Each model's file, in base 64. */
  files: string[];
  /** The distinct training tokens. */
  vocabulary: string[];
  threshold: number;
}

/** The bundler puts it in, since a page that is opened from a disk can fetch nothing. */
declare const SAMPLE_MODELS: SampleModels;

async function samplePlayground({ text }: { text: string }): Promise<View> {
  const { files, vocabulary, threshold } = SAMPLE_MODELS, seen = new Set(vocabulary);
  const players = await Promise.all(files.map(async (file): Promise<Player> => {
    const bytes = Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0));
    const { system: name, normaliser, tokenStyle, convention } = await openLightModel(bytes);
    const hasSeen = (token: string): boolean => seen.has(fold(token, convention.case));
    return { name, about: "trained on sample, quick preset", normaliser, tokenStyle, hasSeen };
  }));
  const notice =
    html`<p>This page runs the sample's models that need no tensors. The lab runs any other.</p>`;
  return playgroundView({ text, threshold, players: () => players, notice: () => notice });
}

for (const root of document.querySelectorAll<HTMLElement>("[data-lexnorm-widget][data-view]")) {
  const data = JSON.parse(root.dataset.view!);
  const show = (view: View): void => attach(root, async (values) => (await view.draw(values)).source);
  if (root.dataset.lexnormWidget === "map") show(mapView(data));
  else {
    samplePlayground(data).then(async (view) => {
      root.innerHTML = (await frameOf(view)).source;
      show(view);
    });
  }
}
