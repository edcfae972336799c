/** A bundle's `lexnorm` command, and the libraries through which it finds a GPU's driver. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { runTool } from "../lib/engine/install.ts";

/** Vulkan's loader, and EGL's, which NVIDIA's Vulkan driver opens. A machine with no display often has neither. */
const LOADERS = ["libvulkan.so.1", "libEGL.so.1", "libGLdispatch.so.0"];

export const LAUNCHER = `#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export LEXNORM_MIRROR="$here/mirror" DENO_DIR="\${LEXNORM_CACHE:-$here/.cache}/deno" DENO_NO_UPDATE_CHECK=1
# The machine's own loaders are preferred.
installed=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null)
for loader in ${LOADERS.join(" ")}; do
  case $installed in
  *"$loader "*) ;;
  *) export LD_LIBRARY_PATH="\${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$here/loaders/$loader" ;;
  esac
done
# A container's NVIDIA driver may be mounted where the loaders do not look.
nvidia=/usr/local/nvidia/share
if [ -f $nvidia/vulkan/icd.d/nvidia_icd.json ]; then
  export VK_DRIVER_FILES="\${VK_DRIVER_FILES:-$nvidia/vulkan/icd.d/nvidia_icd.json}"
fi
if [ -f $nvidia/glvnd/egl_vendor.d/10_nvidia.json ]; then
  export __EGL_VENDOR_LIBRARY_FILENAMES="\${__EGL_VENDOR_LIBRARY_FILENAMES:-$nvidia/glvnd/egl_vendor.d/10_nvidia.json}"
fi
exec "$here/deno" run -A "$here/lib/cli/main.ts" "$@"
`;

/** Copies this machine's loaders into the bundle, each in a folder of its own. Returns those that it lacks. */
export async function copyLoaders(bundle: string): Promise<string[]> {
  if (Deno.build.os !== "linux") return [];
  const lines = (await runTool("/sbin/ldconfig", ["-p"]).catch(() => "")).split("\n");
  return LOADERS.filter((name) => {
    // A line reads "libvulkan.so.1 (libc6,x86-64) => /lib/...", and a 32-bit library's has no "64".
    const path = lines.find((line) => line.trim().startsWith(`${name} `) && /64\b.*=>/.test(line))?.split(
      "=> ",
    )[1];
    if (path) cpSync(Deno.realPathSync(path), join(bundle, "loaders", name, name));
    return !path;
  });
}
