# For compose.yaml, whose DNS gives the address of every worker under one name.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: carcsim-coordinator
    static_configs:
      - targets: ["coordinator:9464"]
  - job_name: carcsim-workers
    dns_sd_configs:
      - {names: [worker], type: A, port: 9465, refresh_interval: 10s}
