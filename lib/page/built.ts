/** The built page, as the whole library finds it. The package `lexnorm-clean` has a module of its own in this one's place. */
import { LexnormError } from "../base/errors.ts";
import { isFile } from "../base/files.ts";
import { projectPath } from "../base/paths.ts";

/** The page's name in the static export. */
export const PAGE_FILE = "clean.html";
/** Its place in a built package: within a folder that npm packs. */
export const PACKED_PAGE = `lib/page/${PAGE_FILE}`;

/** The page, as one HTML file. A built package holds it, and a checkout builds it from the source as it stands. */
export async function builtPage(): Promise<string> {
  if (isFile(projectPath(PACKED_PAGE))) return await Deno.readTextFile(projectPath(PACKED_PAGE));
  const builder = projectPath("tools/page/build.ts");
  if (!isFile(builder)) {
    throw new LexnormError(
      "This copy of lexnorm has no page, since it was not built. In a checkout, run `deno task lexnorm page`, " +
        "or run `deno task package` and install either package that it writes.",
    );
  }
  const { success, stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", builder],
    stderr: "inherit",
  }).output();
  if (!success) throw new LexnormError("The page could not be built.");
  return new TextDecoder().decode(stdout);
}
