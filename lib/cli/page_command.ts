/** The command `page`, as both `lexnorm` and `lexnorm-clean` have it. This runs on Node too. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LexnormError, messageOf } from "../base/errors.ts";
import { checkOutput, writeAtomically } from "../base/files.ts";
import { builtPage } from "../page/built.ts";
import { notice, terminalMonitor } from "./progress.ts";

const LOOPBACK = "127.0.0.1";
/** Always the same, since a browser keeps a page's answers by its port. */
const PORT = 8417;

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("Expected a whole number, from 0 to 65535.");
}

/** Adds the command `page`. */
export function addPage(program: Command): void {
  program.command("page").description("serve a page that cleans a file and reviews its terms, in a browser")
    .option("--port <number>", "on this machine's loopback address; 0 takes any free one", portNumber, PORT)
    .addOption(new Option("--out <file>", "save the page as one HTML file instead").conflicts("port"))
    .action(({ port, out }: { port: number; out?: string }) => out === undefined ? serve(port) : save(out));
}

async function save(path: string): Promise<void> {
  if (!/\.html?$/i.test(path)) throw new LexnormError("Give --out a name that ends in .html.");
  await checkOutput(path);
  await writeAtomically(path, await builtPage());
  notice(`Open ${path} in a browser.`);
}

/** Serves until Ctrl-C. The server only hands out the page: it reads no request's body, and no file. */
async function serve(port: number): Promise<void> {
  const page = new TextEncoder().encode(await builtPage());
  const server = createServer(({ method, url = "" }, response) => {
    if (method !== "GET" && method !== "HEAD") response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (url.split("?")[0] !== "/") response.writeHead(404).end();
    else {
      response.writeHead(200, {
        "content-type": "text/html; charset=utf-8",
        "content-length": page.length,
        // The rest of the policy is in the page, where this part has no effect.
        "content-security-policy": "frame-ancestors 'none'",
      }).end(page);
    }
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    const cause = error.code === "EADDRINUSE"
      ? "is in use, perhaps by this page"
      : `failed (${messageOf(error)})`;
    throw new LexnormError(`Port ${port} ${cause}. Choose another with --port.`);
  });
  const stopped = once(terminalMonitor().signal, "abort");
  console.log(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  notice("Open that address in a browser. Your files stay in the browser. Ctrl-C stops the server.");
  await stopped;
  server.close();
  server.closeAllConnections();
}
