apiVersion: v1
kind: Service
metadata:
  name: resourcemanager
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: resourcemanager
  ports:
    - {name: rpc, port: 8032, targetPort: rpc}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: resourcemanager
  labels:
    app.kubernetes.io/part-of: hadoop
spec:
  serviceName: resourcemanager
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: resourcemanager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: resourcemanager
    spec:
      containers:
        - name: hadoop
          command: [yarn, resourcemanager]
          ports:
            - {name: rpc, containerPort: 8032}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 1536Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: nodemanager
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: nodemanager
  ports:
    - {name: rpc, port: 8041, targetPort: rpc}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nodemanager
  labels:
    app.kubernetes.io/part-of: hadoop
spec:
  serviceName: nodemanager
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: nodemanager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: nodemanager
    spec:
      containers:
        - name: hadoop
          command: [yarn, nodemanager]
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: NODE_NAME
              value: $(POD_NAME).nodemanager.$(POD_NAMESPACE).svc
          ports:
            - {name: rpc, containerPort: 8041}
          resources:
            requests: {cpu: "2", memory: 5Gi}
            limits: {memory: 5632Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 50Gi}
