/** Telling a file that is not text by its first bytes, so that the advice fits it. */
import { InputError } from "../base/errors.ts";

const ZIP = "PK\x03\x04";

const unpack = (kind: string, command: string): string =>
  `this file is compressed with ${kind}; unpack it first, with ${command}`;
const exportTable = (kind: string): string => `this is ${kind} file; export it as CSV or JSON Lines first`;

/** How each kind begins, and what to do with it. */
const KINDS: [mark: string, advice: string][] = [
  [
    ZIP,
    "this is a workbook or an archive, not text; unpack an archive, and give a workbook a name that ends in .xlsx",
  ],
  [
    "\xd0\xcf\x11\xe0",
    "this is an old Office file, or one with a password; save it as xlsx or CSV, with no password",
  ],
  ["\x1f\x8b", unpack("gzip", "gunzip")],
  ["BZh91AY&SY", unpack("bzip2", "bunzip2")],
  ["\xfd7zXZ", unpack("xz", "unxz")],
  ["\x28\xb5\x2f\xfd", unpack("Zstandard", "unzstd")],
  ["PAR1\x15", exportTable("a Parquet")],
  ["ARROW1\0", exportTable("an Arrow or Feather")],
  ["SQLite format 3\0", exportTable("an SQLite")],
  ["%PDF-", "this is a PDF file; save its text as a text file first"],
];

/** Whether a file that begins so is a zip archive, as a workbook is. */
export function isZip(first: Uint8Array): boolean {
  return String.fromCharCode(...first.subarray(0, 4)) === ZIP;
}

/** Refuses a file whose first bytes are those of a known kind that is not text. */
export function refuseBinary(file: string, first: Uint8Array): void {
  const start = String.fromCharCode(...first.subarray(0, 16));
  const [, advice] = KINDS.find(([mark]) => start.startsWith(mark)) ?? [];
  if (advice) throw new InputError(file, advice);
}
