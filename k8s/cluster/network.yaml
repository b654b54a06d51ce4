# Hadoop without Kerberos trusts anyone who can reach it, so this is its only door.
# Every port is open to those two, because application masters choose theirs at random.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hadoop
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/part-of: hadoop
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/part-of: hadoop
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: howdah
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgres
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: postgres
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: howdah
      ports:
        - {port: sql}
