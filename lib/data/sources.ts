import sources from "./sources.json" with { type: "json" };

/** A public file, pinned by its hash. It is at a `url`, or is a `member` of an `archive` that is a source too. */
export interface Source {
  /** Its path under a mirror, and under the cache's `data` folder. */
  file: string;
  url?: string;
  archive?: Source;
  member?: string;
  bytes?: number;
  sha256?: string;
  /** Its git blob id, where no SHA-256 is known. */
  gitBlob?: string;
  /** The address is that of a third party's copy, not the publisher's own. */
  thirdParty?: boolean;
}

/** The name of a file that the catalogue can download. */
export type SourceFile = keyof typeof sources;

export function sourceOf(file: SourceFile): Source {
  const entry: Omit<Source, "file" | "archive"> & { archive?: string } = sources[file];
  return { ...entry, file, archive: entry.archive ? sourceOf(entry.archive as SourceFile) : undefined };
}

/** The files in a folder of the catalogue. */
export function sourcesUnder(folder: string): SourceFile[] {
  return (Object.keys(sources) as SourceFile[]).filter((file) => file.startsWith(`${folder}/`));
}

/** Says whose copies these files are downloaded from, as a sentence. */
export function describeOrigins(files: readonly SourceFile[]): string {
  const copies = files.filter((file) => sourceOf(file).thirdParty);
  if (copies.length === 0) return "From the publishers' own copies.";
  if (copies.length === files.length) return "From third parties' copies.";
  return `From the publishers' own copies, but for these third parties' copies: ${copies.join(", ")}.`;
}

/** The hash that a file is pinned to. It needs no download. */
export function pinnedChecksum(file: SourceFile): string {
  const { sha256, gitBlob } = sourceOf(file);
  return sha256 ?? gitBlob!;
}
