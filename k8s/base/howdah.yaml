apiVersion: apps/v1
kind: Deployment
metadata:
  name: howdah
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: howdah
  template:
    metadata:
      labels:
        app.kubernetes.io/name: howdah
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
        prometheus.io/path: /q/metrics
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The shutdown delay, a minute for requests in flight, and a margin.
      terminationGracePeriodSeconds: 80
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: howdah
      containers:
        - name: howdah
          image: howdah
          envFrom:
            - configMapRef: {name: settings}
          env:
            - name: HOWDAH_KEYS
              valueFrom:
                secretKeyRef: {name: howdah, key: keys}
            - name: QUARKUS_DATASOURCE_PASSWORD
              valueFrom:
                secretKeyRef: {name: howdah, key: database-password}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /q/health/started, port: http}
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          # The service, two local workers, the quick worker and four programs' drivers, with their heaps full.
          resources:
            requests: {cpu: "2", memory: 2Gi, ephemeral-storage: 1Gi}
            limits: {memory: 6Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: hadoop, mountPath: /etc/hadoop, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: hadoop
          configMap: {name: hadoop}
        # Each of two local workers spills at most 9 GiB, and a driver has its jar and that unpacked.
        # Uploads, multipart too, stream straight to HDFS.
        - name: tmp
          emptyDir: {sizeLimit: 30Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: howdah
spec:
  selector:
    app.kubernetes.io/name: howdah
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: howdah
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: howdah
