#!/bin/bash
# One task of submit-shards' array. The argument is the work folder.
set -euo pipefail
declare -a launch command
declare work count
# shellcheck source=/dev/null
source "$1/job.bash"

# With exec, Slurm's signals reach carcsim itself.
exec "${launch[@]}" "${command[@]}" --shard "$SLURM_ARRAY_TASK_ID/$count" \
  --checkpoint "$work/checkpoint-$SLURM_ARRAY_TASK_ID" --out "$work/part-$SLURM_ARRAY_TASK_ID.json"
