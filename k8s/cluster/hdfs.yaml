apiVersion: v1
kind: Service
metadata:
  name: namenode
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: namenode
  ports:
    - {name: rpc, port: 8020, targetPort: rpc}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: namenode
  labels:
    app.kubernetes.io/part-of: hadoop
spec:
  serviceName: namenode
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: namenode
  template:
    metadata:
      labels:
        app.kubernetes.io/name: namenode
    spec:
      containers:
        - name: hadoop
          command:
            - bash
            - -c
            - |
              [ -e /data/hadoop/dfs/name/current/VERSION ] || hdfs namenode -format -nonInteractive || exit
              exec hdfs namenode
          ports:
            - {name: rpc, containerPort: 8020}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 1536Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: datanode
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: datanode
  ports:
    - {name: rpc, port: 9867, targetPort: rpc}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: datanode
  labels:
    app.kubernetes.io/part-of: hadoop
spec:
  serviceName: datanode
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: datanode
  template:
    metadata:
      labels:
        app.kubernetes.io/name: datanode
    spec:
      containers:
        - name: hadoop
          command: [hdfs, datanode]
          ports:
            - {name: rpc, containerPort: 9867}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 1536Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 100Gi}
