/** The page's script: it leads from a file to its columns to the review. */
import { checkSize, MEGABYTE } from "../../base/bytes.ts";
import { InputError, Stopped } from "../../base/errors.ts";
import type { PageParts } from "../embedded.ts";
import type { Job } from "../protocol.ts";
import { closeDesk, openDesk } from "./desk.ts";
import { byId, setCurrent } from "./dom.ts";
import { EngineClient } from "./engine_client.ts";
import { clearProblem, report, showProblem } from "./problems.ts";
import { isAboutEncoding, Setup } from "./setup.ts";
import { forgetAnswers, forgetJob, keptJob, leaveJob } from "./storage.ts";

/** The page holds a file's texts in memory. */
const MAX_FILE_BYTES = 100 * MEGABYTE;
const STEPS = ["start", "setup", "review"] as const;

const parts: PageParts = JSON.parse(byId("parts").textContent!);
const engine = new EngineClient(workerAddress());
const setup = new Setup(engine, review);

/** The worker runs from memory, which a page that was opened from a disk allows too. */
async function workerAddress(): Promise<string> {
  await new Promise((resume) => document.addEventListener("DOMContentLoaded", resume));
  const code = ["const STORED = ", byId("stored").textContent!, ";\n", parts.worker];
  byId("stored").remove();
  return URL.createObjectURL(new Blob(code, { type: "text/javascript" }));
}

function goTo(step: typeof STEPS[number]): void {
  for (const other of STEPS) {
    byId(other).hidden = other !== step;
    setCurrent(byId(`step-${other}`), other === step);
  }
  scrollTo(0, 0);
  byId(`${step}-title`).focus({ preventScroll: true });
}

/** Stops whatever was going on. */
function leave(): void {
  clearProblem();
  closeDesk(engine);
  // A browser that keeps nothing has nothing to leave.
  Promise.try(leaveJob).catch(() => {});
}

/** Offers the file that the browser has kept. Gives its job, if this tab was at work on it. */
async function offerKept(): Promise<Job | undefined> {
  const kept = await keptJob().catch(() => undefined);
  byId("kept").hidden = !kept;
  if (!kept) return;
  byId("kept-name").textContent = kept.job.file.name;
  byId("resume").onclick = () => review(kept.job);
  return kept.wasOpen ? kept.job : undefined;
}

function startAgain(): void {
  leave();
  goTo("start");
  offerKept();
}

/** A copy that stays as it is if the file is saved again meanwhile. */
async function snapshotOf(file: File): Promise<File> {
  checkSize(file.name, file.size, MAX_FILE_BYTES);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(file.name, "this is a folder, or a file that the browser may not read");
  });
  return new File([bytes], file.name);
}

async function choose(file: File, before?: Job): Promise<void> {
  leave();
  byId("drop-title").textContent = `Opening ${file.name}…`;
  try {
    await setup.show(before ? file : await snapshotOf(file), before);
    goTo("setup");
  } catch (error) {
    if (error instanceof Stopped) return;
    goTo(isAboutEncoding(error) ? "setup" : "start");
    report("This file can’t be read.", error);
  } finally {
    byId("drop-title").textContent = "Drop a file here";
  }
}

async function review(job: Job): Promise<void> {
  clearProblem();
  byId("review-setup").onclick = () => choose(job.file, job);
  goTo("review");
  try {
    await openDesk(engine, job);
  } catch (error) {
    if (error instanceof Stopped) return;
    await choose(job.file, job);
    if (isAboutEncoding(error)) byId<HTMLDetailsElement>("more").open = true;
    report("This file can’t be cleaned.", error);
  }
}

/** A file that is dropped on the box for dictionaries is one. Anywhere else it is the file to clean. */
function takeDrops(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  };
  document.ondragleave = () => document.body.classList.remove("dragging");
  document.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dragging");
    const files = [...event.dataTransfer!.files];
    if (byId("earlier").contains(event.target as Node)) setup.addDictionaries(files);
    else if (files.length === 1) choose(files[0]!);
    else {showProblem(
        "One file at a time.",
        "Drop the file to clean first, and a dictionary at the next step.",
      );}
  };
}

async function forget(answersToo: boolean): Promise<void> {
  try {
    if (answersToo) forgetAnswers();
    await forgetJob();
    startAgain();
  } catch (error) {
    report("The browser’s storage can’t be reached.", error);
  }
}

const picker = byId<HTMLInputElement>("file");
picker.onchange = () => {
  const [file] = picker.files!;
  if (file) choose(file).finally(() => picker.value = "");
};
byId("choose").onclick = () => picker.click();
byId("sample").onclick = () => choose(new File([parts.sample], "sample-reports.csv"));
byId("setup-back").onclick = byId("review-back").onclick = startAgain;
byId("to-downloads").onclick = () => byId("downloads-title").focus();
byId("forget").onclick = () => forget(false);
byId("forget-all").onclick = () => {
  if (confirm("Forget the last file, and your answers for every file? Your downloads stay.")) forget(true);
};
byId("licences").textContent = parts.licences;
setCurrent(byId("step-start"), true);
takeDrops();
offerKept().then((job) => job && review(job));
