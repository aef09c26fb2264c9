# A Job that submits job.toml to the coordinator, waits, and prints the result to its log.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: carcsim
resources: [job.yaml]

images:
  - name: carcsim
    newName: carcsim
    newTag: 1.0.0

configMapGenerator:
  - name: job
    files: [job.toml]  # And the bot files that it names.
