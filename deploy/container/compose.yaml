# A coordinator, workers and Prometheus on one machine, from the image of the Containerfile. In this folder:
#   docker compose up --detach --scale worker=4
#   docker compose run --rm -T client run --games 100k --players 4 --format json > result.json
name: carcsim

x-carcsim: &carcsim
  image: ${CARCSIM_IMAGE:-carcsim}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  credentials:
    <<: *carcsim
    entrypoint: [sh, -c, "test -e /data/ca.crt || carcsim credentials /data --hosts coordinator"]
    volumes: ["secrets:/data"]  # A new volume takes its owner from the image's /data.

  coordinator:
    <<: *carcsim
    command:
      - coordinator
      - --listen=0.0.0.0:7070
      - --metrics=0.0.0.0:9464
      - --state-dir=/data/state
      - --tls-cert=/secrets/coordinator.crt
      - --tls-key=/secrets/coordinator.key
      - --tokens=/secrets/tokens.txt
    volumes: ["state:/data", "secrets:/secrets:ro"]
    depends_on: &credentials
      credentials: {condition: service_completed_successfully}
    restart: unless-stopped

  worker:
    <<: *carcsim
    command:
      - worker
      - --coordinator=coordinator:7070
      - --metrics=0.0.0.0:9465
      - --tls-ca=/secrets/ca.crt
      - --token-file=/secrets/worker.token
    volumes: ["secrets:/secrets:ro"]
    depends_on: *credentials
    restart: unless-stopped
    deploy:
      replicas: 2
      resources:
        limits: {cpus: "1"}  # And so one thread.

  client:
    <<: *carcsim
    profiles: [client]
    entrypoint:
      - sh
      - -c
      - exec carcsim "$$@" --coordinator=coordinator:7070 --tls-ca=/secrets/ca.crt --token-file=/secrets/client.token
      - carcsim
    command: [jobs, list]
    working_dir: /job
    volumes: ["secrets:/secrets:ro", "${PWD:-.}:/job:ro"]
    depends_on: [coordinator]

  prometheus:
    image: prom/prometheus:v2.42.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - metrics:/prometheus
    restart: unless-stopped

volumes:
  secrets:
  state:
  metrics:
