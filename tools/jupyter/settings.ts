/** How Jupyter is set up for the course. The reader's own settings win over these. */
import { projectPath } from "../../lib/base/paths.ts";

/** The command for one of this folder's scripts. With `-B`, Python writes nothing beside it. */
function command(python: string, script: string): string[] {
  return [python, "-B", projectPath("tools/jupyter", script), Deno.execPath()];
}

export function kernelSpec(python: string): object {
  return {
    argv: [...command(python, "relay.py"), "{connection_file}"],
    display_name: "Deno",
    language: "typescript",
  };
}

export function serverSettings(python: string): object {
  const deno = {
    version: 2,
    argv: command(python, "language_server.py"),
    display_name: "Deno",
    // JupyterLab names a notebook's language after its kernel's MIME type.
    languages: ["x.typescript", "typescript"],
    mime_types: ["text/x.typescript", "text/typescript", "application/typescript"],
    requires_documents_on_disk: false,
  };
  return {
    LanguageServerManager: { language_servers: { deno } },
    // Widgets use `proxy/PORT/`, which leads to this machine alone. No host may be named, as in `proxy/HOST:PORT/`.
    ServerProxy: { host_allowlist: [] },
  };
}

/** TypeScript reads a notebook as one file, so it objects to declaring a name again, which a later cell may do. */
const REDECLARATION_CODES = ["2300", "2393", "2395", "2403", "2440", "2451"];

export const LAB_SETTINGS: object = {
  "@jupyterlab/apputils-extension:notification": { fetchNews: "false", checkForUpdates: false },
  "@jupyterlab/docmanager-extension:plugin": { defaultViewers: { markdown: "Markdown Preview" } },
  "@jupyterlab/completer-extension:manager": {
    autoCompletion: true,
    // The language server alone. The others would offer `setTimeout` where only an option can stand.
    availableProviders: { "lsp": 1000, "CompletionProvider:context": -1, "CompletionProvider:kernel": -1 },
    showDocumentationPanel: true,
    // The language server's first answer waits until it has read the library.
    providerTimeout: 15_000,
  },
  "@jupyter-lsp/jupyterlab-lsp:completion": { continuousHinting: true },
  "@jupyter-lsp/jupyterlab-lsp:hover": { autoActivate: true, delay: 600 },
  "@jupyter-lsp/jupyterlab-lsp:diagnostics": { ignoreCodes: REDECLARATION_CODES, ignoreSeverities: ["Hint"] },
};
