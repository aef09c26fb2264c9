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
"${launch[@]}" coordinator --listen 0.0.0.0:0 --metrics 127.0.0.1:0 --state-dir "$work/state" \
  --tls-cert "$secrets/coordinator.crt" --tls-key "$secrets/coordinator.key" --tokens "$secrets/tokens.txt" \
  "${coordinator_flags[@]}" 2>>"$work/coordinator.log" &
coordinator=$!
until port=$(grep -oP 'listening on 0\.0\.0\.0:\K\d+' "$work/coordinator.log"); do
  is_running "$coordinator" || { cat "$work/coordinator.log" >&2 && exit 1; }
  sleep 0.2
done
connection=(--coordinator "$host:$port" --tls-ca "$secrets/ca.crt")
echo "To watch: carcsim jobs list ${connection[*]@Q} --token-file ${secrets@Q}/admin.token"

# A worker or node that is lost takes no other with it. Some releases of srun do not inherit --cpus-per-task.
srun --no-kill --kill-on-bad-exit=0 --wait=0 --export=ALL --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  "${launch[@]}" worker "${connection[@]}" --token-file "$secrets/worker.token" "${worker_flags[@]}" &
workers=$!

"${launch[@]}" "${command[@]}" "${connection[@]}" --token-file "$secrets/client.token" --resume slurm \
  --out "$work/partial.json" &
client=$!

while is_running "$client"; do
  is_running "$workers" || { echo "Every worker has ended. The same submit-cluster command carries on." >&2 && exit 1; }
  sleep 0.5
done
wait "$client"
client=""
mv "$work/partial.json" "$out"
stop_all
coordinator="" workers=""
rm -rf "$work/state"
