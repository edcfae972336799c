import { equal } from "node:assert/strict";
import { projectPath } from "../lib/base/paths.ts";
import { finished } from "./command.ts";

Deno.test({
  name:
    "lexnorm installs from a package and from a git URL (needs npm, a network and LEXNORM_TEST_INSTALL=1)",
  ignore: !Deno.env.get("LEXNORM_TEST_INSTALL"),
  async fn() {
    const options = {
      args: ["run", "-A", projectPath("tools/check_install.ts")],
      stdout: "piped",
      stderr: "piped",
    };
    const { code, out, err } = await finished(new Deno.Command(Deno.execPath(), options).spawn());
    equal(code, 0, err);
    equal(out.match(/^Installed from/gm)?.length, 2);
  },
});
