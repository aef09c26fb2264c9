apiVersion: apps/v1
kind: Deployment
metadata:
  name: workers
spec:
  selector:
    matchLabels: &labels {app.kubernetes.io/name: carcsim, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: *labels
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
    spec:
      # A worker hands in its games when told to stop, and one that vanishes costs only a chunk. So spot nodes will do.
      terminationGracePeriodSeconds: 10
      tolerations:
        - {key: cloud.google.com/gke-spot, operator: Exists, effect: NoSchedule}
        - {key: kubernetes.azure.com/scalesetpriority, value: spot, effect: NoSchedule}
        - {key: spot, operator: Exists, effect: NoSchedule}
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: carcsim
          args:
            - worker
            - --coordinator=$(COORDINATOR_ADDRESS)
            - --metrics=$(METRICS_ADDRESS)
            - --tls-ca=/secrets/ca.crt
            - --token-file=/secrets/worker.token
          env:
            - {name: COORDINATOR_ADDRESS, value: "coordinator:7070"}
            - {name: METRICS_ADDRESS, value: "0.0.0.0:9464"}
          ports:
            - {name: metrics, containerPort: 9464}
          # It answers without a coordinator too, whose outage is no reason to restart a worker.
          livenessProbe: {httpGet: {path: /metrics, port: metrics}, timeoutSeconds: 5, failureThreshold: 6}
          # The CPU limit is also the number of threads.
          resources:
            requests: {cpu: "2", memory: 256Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: secrets, mountPath: /secrets, readOnly: true}
      volumes:
        - {name: secrets, secret: {secretName: worker, defaultMode: 0440}}
---
# A worker is either fully busy or idle, so this grows to the maximum while there are games, and then shrinks.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: workers
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: workers}
  minReplicas: 1
  maxReplicas: 16
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
