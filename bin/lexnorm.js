#!/usr/bin/env -S deno run -A --no-config --no-lock --node-modules-dir=manual
import { pathToFileURL } from "node:url";

// A global install runs this file through a link, which Deno does not follow when it resolves an import.
const here = pathToFileURL(Deno.realPathSync(import.meta.filename));
const { importFromLib } = await import(new URL("typescript.js", here).href);
await importFromLib("cli/main");
