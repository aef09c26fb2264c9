#!/bin/bash
# The job of submit-cluster: a coordinator and its client on the first node, and a worker in each task.
# The argument is the work folder.
set -euo pipefail
declare -a launch command worker_flags coordinator_flags
declare work out host
# shellcheck source=/dev/null
source "$1/job.bash"
secrets=$work/secrets
coordinator="" workers="" client=""

stop() { [[ -z $1 ]] || { kill "$1" && wait "$1"; } 2>/dev/null || true; }
is_running() { kill -0 "$1" 2>/dev/null; }

stop_all() {
  trap '' TERM
  stop "$client"
  stop "$workers"
  stop "$coordinator"
  rm -rf "$secrets"
}

# During a GraceTime, Slurm before 24.05 signals the workers but not this script. To end now would be to fail the job,
# so it waits until Slurm does what the site has chosen for pre-empted jobs.
wait_if_preempted() {
  [[ $(scontrol show job "$SLURM_JOB_ID") =~ [[:space:]]PreemptTime=[0-9] ]] || return 0
  echo "The job is being pre-empted. All that the workers had finished is saved." >&2
  stop_all
  coordinator="" workers="" client=""
  trap 'exit 1' TERM
  while true; do sleep 1; done
}

trap stop_all EXIT
trap 'exit 1' TERM

if [[ -z $host ]]; then
  host=$(scontrol show node "$SLURMD_NODENAME" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p')
else
  host=${host//%h/$(hostname --short)}
fi

# A requeued job may be on another node, so each start has credentials of its own.
rm -rf "$secrets"
mkdir --mode=700 "$secrets"
"${launch[@]}" credentials "$secrets" --hosts "$host" >/dev/null

# Ports that are free are chosen by the system, since other jobs may share the node.
: >"$work/coordinator.log"
"${launch[@]}" coordinator --listen 0.0.0.0:0 --metrics 127.0.0.1:0 --state-dir "$work/state" --shared-disk \
  --tls-cert "$secrets/coordinator.crt" --tls-key "$secrets/coordinator.key" --tokens "$secrets/tokens.txt" \
  "${coordinator_flags[@]}" 2>>"$work/coordinator.log" &
coordinator=$!
until port=$(grep -oP 'listening on 0\.0\.0\.0:\K\d+' "$work/coordinator.log"); do
  is_running "$coordinator" || { cat "$work/coordinator.log" >&2 && exit 1; }
  sleep 0.2
done
connection=(--coordinator "$host:$port" --tls-ca "$secrets/ca.crt")
echo "To watch: carcsim jobs list ${connection[*]@Q} --token-file ${secrets@Q}/admin.token"

# A worker that is lost takes no other with it. Some releases of srun do not inherit --cpus-per-task.
srun --kill-on-bad-exit=0 --wait=0 --export=ALL --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  "${launch[@]}" worker "${connection[@]}" --token-file "$secrets/worker.token" "${worker_flags[@]}" &
workers=$!

"${launch[@]}" "${command[@]}" "${connection[@]}" --token-file "$secrets/client.token" --resume slurm \
  --out "$work/partial.json" &
client=$!

while is_running "$client"; do
  if ! is_running "$workers"; then
    wait_if_preempted
    echo "Every worker has ended. The same submit-cluster command carries on." >&2
    exit 1
  fi
  sleep 0.5
done
wait "$client"
client=""
mv "$work/partial.json" "$out"
stop_all
coordinator="" workers=""
rm -rf "$work/state"
