apiVersion: v1
kind: Service
metadata:
  name: coordinator
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: carcsim, app.kubernetes.io/component: coordinator}
  ports:
    - {name: grpc, port: 7070, targetPort: grpc}
    - {name: metrics, port: 9464, targetPort: metrics}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: coordinator
spec:
  replicas: 1  # Never more: a second one would have jobs of its own.
  serviceName: coordinator
  selector:
    matchLabels: &labels {app.kubernetes.io/name: carcsim, app.kubernetes.io/component: coordinator}
  template:
    metadata:
      labels: *labels
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: coordinator
          image: carcsim
          args:
            - coordinator
            - --listen=$(LISTEN_ADDRESS)
            - --metrics=$(METRICS_ADDRESS)
            - --state-dir=/data/state
            - --tls-cert=/secrets/coordinator.crt
            - --tls-key=/secrets/coordinator.key
            - --tokens=/secrets/tokens.txt
          env:
            - {name: LISTEN_ADDRESS, value: "0.0.0.0:7070"}
            - {name: METRICS_ADDRESS, value: "0.0.0.0:9464"}
          ports:
            - {name: grpc, containerPort: 7070}
            - {name: metrics, containerPort: 9464}
          # Kubernetes' own gRPC probe cannot speak TLS. The port opens once the state folder has been read.
          startupProbe: {tcpSocket: {port: grpc}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {tcpSocket: {port: grpc}}
          livenessProbe: {httpGet: {path: /metrics, port: metrics}, timeoutSeconds: 5, failureThreshold: 6}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: secrets, mountPath: /secrets, readOnly: true}
      volumes:
        - {name: secrets, secret: {secretName: coordinator, defaultMode: 0440}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 5Gi}}
