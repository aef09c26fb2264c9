# A coordinator and its workers. First, in this folder:
#   carcsim credentials secrets --hosts coordinator
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: carcsim
resources: [namespace.yaml, coordinator.yaml, workers.yaml, network-policy.yaml]

images:
  - name: carcsim
    newName: carcsim  # Your registry's, here and in submit/kustomization.yaml.
    newTag: 1.0.0

# Each pod gets only its own secret. The names are fixed, since submit/ refers to them.
generatorOptions: {disableNameSuffixHash: true}
secretGenerator:
  - name: coordinator
    files: [secrets/coordinator.crt, secrets/coordinator.key, secrets/tokens.txt]
  - name: worker
    files: [secrets/ca.crt, secrets/worker.token]
  - name: client
    files: [secrets/ca.crt, secrets/client.token]
