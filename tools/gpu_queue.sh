#!/bin/sh
# Keeps a GPU busy from a packed bundle, on a machine with nothing installed:
#
#   sh tools/gpu_queue.sh BUNDLE.tar.xz MINUTES [options of `lexnorm queue`]
#
# The bundle is unpacked once, under TMPDIR, where its checkpoints wait for the next call. Runs that this checkout
# has published are skipped, even if the bundle is older than they are.
set -eu
started=$(date +%s)
refuse() {
  echo "error: $1" >&2
  exit 1
}
[ $# -ge 2 ] || refuse "Give a bundle and a number of minutes, as in: gpu_queue.sh dist/lexnorm.tar.xz 9"
bundle=$1 minutes=$2
shift 2
[ -f "$bundle" ] || refuse "$bundle: no such file; \`deno task bundle --pack\` makes one"
awk -v m="$minutes" 'BEGIN { exit !(m ~ /^[0-9]*\.?[0-9]+$/ && m > 0) }' || refuse "The minutes must be a number above 0."

folder="${TMPDIR:-/tmp}/lexnorm-$(id -u)-$(cksum <"$bundle" | cut -d ' ' -f 1)"
if [ ! -d "$folder" ]; then
  partial=$(mktemp -d "$folder.XXXXXX")
  # A bare machine may have Python and no xz.
  if command -v xz >/dev/null; then tar -C "$partial" -xf "$bundle"; else python3 -m tarfile -e "$bundle" "$partial"; fi || {
    rm -rf "$partial"
    refuse "$bundle: this could not be unpacked"
  }
  mv "$partial" "$folder"
fi
[ -O "$folder" ] || refuse "$folder is another user's; set TMPDIR"
launcher=$(echo "$folder"/*/lexnorm)
[ -x "$launcher" ] || refuse "$bundle: this is not a packed bundle"

published="${LEXNORM_RESULTS:-$(dirname "$0")/../results}/runs"
[ ! -d "$published" ] || set -- --stored "$published" "$@"
left=$(LC_ALL=C awk -v m="$minutes" -v s="$(($(date +%s) - started))" 'BEGIN { m -= s / 60; print (m > 0.001 ? m : 0.001) }')
exec "$launcher" queue --minutes "$left" "$@"
