groups:
  - name: carcsim
    rules:
      - alert: CarcsimCoordinatorDown
        expr: up{job="carcsim-coordinator"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The coordinator {{ $labels.instance }} does not answer."

      - alert: CarcsimNoWorkers
        expr: carcsim_coordinator_workers == 0 and carcsim_coordinator_jobs_running > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Jobs are waiting at {{ $labels.instance }}, and it has no worker."

      - alert: CarcsimJobStalled
        expr: >
          increase(carcsim_coordinator_games_total[10m]) == 0
          and min_over_time(carcsim_coordinator_jobs_running[10m]) > 0
          and carcsim_coordinator_workers > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has jobs and workers, but counts no games. Can the workers play their bots?"

      - alert: CarcsimAuditFailed
        expr: increase(carcsim_coordinator_audits_total{outcome="failed"}[1h]) > 0
        labels: {severity: critical}
        annotations:
          summary: "Two workers of {{ $labels.instance }} disagreed on a chunk. See its log, and 'carcsim jobs list'."
