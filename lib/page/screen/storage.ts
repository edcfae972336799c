/** What the browser keeps between visits: the last file, and the answers given to each file's name. */
import type { SavedReview } from "../../normalise/terms/review.ts";
import type { Job } from "../protocol.ts";

const ANSWERS = "lexnorm answers: ", OPEN_IN_TAB = "lexnorm open file", STORE = "jobs", LAST = "last";

/** Where the answers for a file are kept. Next month's file of the same name finds them too. */
export function answersKey({ file }: Job): string {
  return ANSWERS + file.name;
}

/** Written at once, so that not even the last answer is lost. */
export function keepAnswers(job: Job, review: SavedReview): void {
  localStorage.setItem(answersKey(job), JSON.stringify(review));
}

export function keptAnswers(job: Job): SavedReview | undefined {
  return JSON.parse(localStorage.getItem(answersKey(job)) ?? "null") ?? undefined;
}

async function inStore<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("lexnorm page");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return await new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite"),
      request = use(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

export async function keepJob(job: Job): Promise<void> {
  sessionStorage.setItem(OPEN_IN_TAB, job.file.name);
  await inStore((store) => store.put(job, LAST));
}

/** The last job, and whether this very tab was at work on it, as it was if it has just been reloaded. */
export async function keptJob(): Promise<{ job: Job; wasOpen: boolean } | undefined> {
  const job: Job | undefined = await inStore((store) => store.get(LAST));
  return job && { job, wasOpen: sessionStorage.getItem(OPEN_IN_TAB) === job.file.name };
}

/** After this, a reload begins at the start. */
export function leaveJob(): void {
  sessionStorage.removeItem(OPEN_IN_TAB);
}

export async function forgetJob(): Promise<void> {
  await inStore((store) => store.delete(LAST));
}

export function forgetAnswers(): void {
  for (const key of Object.keys(localStorage)) if (key.startsWith(ANSWERS)) localStorage.removeItem(key);
}
