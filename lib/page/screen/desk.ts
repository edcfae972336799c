/** The third step, where the terms, the rows and the downloads of one job meet. */
import type { Progress } from "../../base/monitor.ts";
import { Review, type SavedReview } from "../../normalise/terms/review.ts";
import type { Term } from "../../normalise/terms/term.ts";
import type { Job } from "../protocol.ts";
import { byId, counted, showProgress } from "./dom.ts";
import { Downloads } from "./downloads.ts";
import type { EngineClient } from "./engine_client.ts";
import { notice, report } from "./problems.ts";
import { RowsPanel } from "./rows_panel.ts";
import { answersKey, keepAnswers, keepJob, keptAnswers } from "./storage.ts";
import { TermsPanel } from "./terms_panel.ts";

/** Does something with the browser's storage, which may be switched off, full, or hold what we can't read. */
function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    notice("This browser can’t keep your answers. Download the dictionary before you leave the page.");
  }
}

function keep(job: Job): void {
  keepJob(job).catch(() => notice("This browser can’t keep the file. After a reload, choose it again."));
}

function progressOf(label: string): (progress: Progress) => void {
  showProgress("finding", label);
  return (progress) => showProgress("finding", label, progress);
}

/** Opens a job, and ends when its terms are shown. The rows and the downloads work before that. */
export async function openDesk(engine: EngineClient, job: Job): Promise<void> {
  byId("review-title").textContent = job.file.name;
  for (const id of ["review-facts", "notices", "open-count"]) byId(id).replaceChildren();
  for (const id of ["asking", "rows", "downloads"]) byId(id).hidden = true;
  const rowCount = await engine.call("open", [job], { progress: progressOf("Reading your file…"), notice });
  if (!job.terms) keep(job);
  byId("review-facts").textContent = [
    counted(rowCount, job.columns.length > 0 ? "row" : "line"),
    job.columns.join(", "),
    job.earlier.length > 0 && `${counted(job.earlier.length, "term")} from your dictionary`,
  ].filter(Boolean).join(" · ");

  let terms: TermsPanel | undefined = undefined;
  const rows = new RowsPanel((query) => engine.call("rows", [query]), (words) => terms?.askAboutEdit(words));
  const downloads = new Downloads(engine, job);
  const apply = (review: Review, term?: Term): void => {
    engine.call("setAnswers", [review.pairs()]).catch((error) => report("The answers can’t be used.", error));
    downloads.outdate();
    rows.answered(term);
  };
  const restore = (): SavedReview => {
    const review = withStorage(() => new Review([], keptAnswers(job))) ?? new Review([]);
    apply(review);
    return review.toJSON();
  };
  const saved = restore();
  byId("rows").hidden = byId("downloads").hidden = false;

  const found = job.terms ?? await engine.call("terms", [], {
    progress: progressOf("Finding the terms to ask about…"),
    notice,
  });
  keep({ ...job, terms: found });
  terms = new TermsPanel(found, saved, {
    answered(review, term): void {
      withStorage(() => keepAnswers(job, review.toJSON()));
      apply(review, term);
    },
    asking: (term) => rows.asking(term),
    termFor: (from) =>
      engine.call("termFor", [from]).catch((error) => void report("That is no term.", error)),
  });
  globalThis.onstorage = ({ key }) => key === answersKey(job) && terms.adopt(restore());
}

/** Ends the work on the open job, if there is one. */
export function closeDesk(engine: EngineClient): void {
  globalThis.onstorage = null;
  engine.close();
}
