# The targets are the processes' --metrics addresses.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: carcsim-coordinator
    static_configs:
      - targets: ["127.0.0.1:9464"]
  - job_name: carcsim-workers
    static_configs:
      - targets: ["127.0.0.1:9465"]
