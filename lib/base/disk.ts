/** One message for a disk that is full or can't be written, wherever that strikes. */
import { InputError } from "./errors.ts";
import { cachePath, toolsPath } from "./paths.ts";

/** The system's words, which programs that we start print too, and what each means for the user. */
const CAUSES: [RegExp, string][] = [
  [/no space left on device|\bENOSPC\b/i, "no space left on device"],
  [/quota exceeded|\bEDQUOT\b/i, "disk quota exceeded"],
  [/read-only file system|\bEROFS\b/i, "read-only file system"],
  [/permission denied|operation not permitted|\b(EACCES|EPERM)\b/i, "permission denied"],
  [/not a directory|file exists|\b(ENOTDIR|EEXIST)\b/i, "a file is in the place of a folder"],
];

/** The cause, if this text is the system's refusal to write. */
export function diskCause(text: string): string | undefined {
  return CAUSES.find(([words]) => words.test(text))?.[1];
}

/** Says that `path` can't be written, and how to move it if it is in one of our own folders. */
export function unwritable(path: string, cause: string): InputError {
  const isIn = (folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
  const advice = (variable: string): string => `; mend that, or set ${variable} to another folder`;
  if (isIn(cachePath())) {
    return new InputError(cachePath(), `the cache can't be written (${cause})${advice("LEXNORM_CACHE")}`);
  }
  if (isIn(toolsPath())) {
    return new InputError(toolsPath(), `tools can't be installed here (${cause})${advice("LEXNORM_TOOLS")}`);
  }
  return new InputError(path, cause);
}

/** Rewords the system's refusal of a write to `path`, or to a file of the cache. Anything else is returned as it is. */
export function diskError(path: string, error: unknown): unknown {
  if (error instanceof InputError) {
    const cause = error.file.startsWith(`${cachePath()}/`) ? diskCause(error.reason) : undefined;
    return cause ? unwritable(error.file, cause) : error;
  }
  if (!(error instanceof Error && "code" in error)) return error;
  // The system's message quotes the file's name, when it has one.
  const cause = diskCause(String(error.code)), named = / '(\/[^']*)'/.exec(error.message)?.[1];
  return cause ? unwritable(named ?? path, cause) : error;
}
