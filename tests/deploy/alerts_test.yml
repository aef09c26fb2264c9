# For `promtool test rules`.
rule_files: [../../deploy/prometheus/alerts.yml]

tests:
  - name: a busy coordinator, restarted on the way, raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="carcsim-coordinator", instance="c"}', values: 1x10 0 0 1x20}
      - {series: 'carcsim_coordinator_workers{instance="c"}', values: 4x10 _ _ 0 4x19}
      - {series: 'carcsim_coordinator_jobs_running{instance="c"}', values: 1x10 _ _ 1x20}
      - {series: 'carcsim_coordinator_games_total{instance="c"}', values: 0+100x10 _ _ 0+100x20}
      - {series: 'carcsim_coordinator_audits_total{instance="c", outcome="passed"}', values: 0+1x10 _ _ 0+1x20}
      - {series: 'carcsim_coordinator_audits_total{instance="c", outcome="failed"}', values: 0x10 _ _ 0x20}
    promql_expr_test: &silent
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 32m, exp_samples: []}

  - name: nor does an idle one, with or without workers, or one that then gets a job
    interval: 1m
    input_series:
      - {series: 'carcsim_coordinator_workers{instance="c"}', values: 0x9 4x23}
      - {series: 'carcsim_coordinator_jobs_running{instance="c"}', values: 0x24 1x8}
      - {series: 'carcsim_coordinator_games_total{instance="c"}', values: 7x32}
    promql_expr_test: *silent

  - name: no workers, which is not also a stall
    interval: 1m
    input_series:
      - {series: 'carcsim_coordinator_workers{instance="c"}', values: 0x30}
      - {series: 'carcsim_coordinator_jobs_running{instance="c"}', values: 1x30}
      - {series: 'carcsim_coordinator_games_total{instance="c"}', values: 0x30}
    alert_rule_test:
      - {alertname: CarcsimNoWorkers, eval_time: 4m}
      - alertname: CarcsimNoWorkers
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations: {summary: "Jobs are waiting at c, and it has no worker."}
      - {alertname: CarcsimJobStalled, eval_time: 30m}

  - name: a stalled job
    interval: 1m
    input_series:
      - {series: 'carcsim_coordinator_workers{instance="c"}', values: 4x40}
      - {series: 'carcsim_coordinator_jobs_running{instance="c"}', values: 1x40}
      - {series: 'carcsim_coordinator_games_total{instance="c"}', values: 0+100x10 1000x19 1100+100x10}
    alert_rule_test:
      - {alertname: CarcsimJobStalled, eval_time: 20m}
      - alertname: CarcsimJobStalled
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations:
              summary: "c has jobs and workers, but counts no games. Can the workers play their bots?"
      - {alertname: CarcsimJobStalled, eval_time: 33m}

  - name: a failed audit
    interval: 1m
    input_series:
      - {series: 'carcsim_coordinator_audits_total{instance="c", outcome="failed"}', values: 0x5 1x80}
    alert_rule_test:
      - {alertname: CarcsimAuditFailed, eval_time: 5m}
      - alertname: CarcsimAuditFailed
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical, instance: c, outcome: failed}
            exp_annotations:
              summary: "Two workers of c disagreed on a chunk. See its log, and 'carcsim jobs list'."
      - {alertname: CarcsimAuditFailed, eval_time: 70m}

  - name: a coordinator that is down
    interval: 1m
    input_series:
      - {series: 'up{job="carcsim-coordinator", instance="c"}', values: 1 0x10}
    alert_rule_test:
      - alertname: CarcsimCoordinatorDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical, instance: c, job: carcsim-coordinator}
            exp_annotations: {summary: "The coordinator c does not answer."}
