# carcsim's pods may call the coordinator and DNS, and be scraped from the namespace `monitoring`. Nothing else passes.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: carcsim
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: carcsim}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: carcsim}
      ports: [{port: 7070}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 9464}]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: carcsim, app.kubernetes.io/component: coordinator}
      ports: [{port: 7070}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
