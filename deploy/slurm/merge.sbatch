#!/bin/bash
# The last job of submit-shards. The argument is the work folder.
set -euo pipefail
declare -a launch merge_flags
declare work out
# shellcheck source=/dev/null
source "$1/job.bash"

if ! "${launch[@]}" merge "$work"/part-*.json "${merge_flags[@]}" --out "$work/partial.json"; then
  echo "Not every shard was finished; see their logs in '$work'. The same submit-shards command carries on." >&2
  exit 1
fi
mv "$work/partial.json" "$out"
rm -rf "$work"/checkpoint-* "$work"/part-*.json
