#!/usr/bin/env -S deno run -A --no-config --no-lock --node-modules-dir=manual
import { importFromLib } from "./typescript.js";

await importFromLib("cli/main");
