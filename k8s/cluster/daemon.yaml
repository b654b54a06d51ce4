# What Hadoop's four daemons have in common. Each has its own command, because the image's entry
# script calls sudo, which the restricted level forbids.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: any
spec:
  podManagementPolicy: Parallel
  template:
    metadata:
      labels:
        app.kubernetes.io/part-of: hadoop
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # So that the pod's first process reaps what containers leave behind.
      shareProcessNamespace: true
      nodeSelector:
        kubernetes.io/arch: amd64
      securityContext:
        runAsNonRoot: true
        runAsUser: 1001
        runAsGroup: 1001
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: hadoop
          image: apache/hadoop:3.5.0
          env:
            - {name: HADOOP_CONF_DIR, value: /etc/hadoop}
            - {name: HADOOP_LOG_DIR, value: /tmp}
            - {name: HADOOP_HEAPSIZE_MAX, value: 1g}
            # A restarted pod has a new address, so names are not remembered for long.
            - name: HADOOP_OPTS
              value: -Dsun.net.inetaddr.ttl=10 --add-opens=java.base/java.lang=ALL-UNNAMED
          readinessProbe:
            tcpSocket: {port: rpc}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: hadoop, mountPath: /etc/hadoop, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: hadoop
          configMap: {name: hadoop}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
