# Howdah with a Hadoop and a PostgreSQL of its own.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: howdah
resources:
  - ../base
  - hdfs.yaml
  - yarn.yaml
  - postgres.yaml
  - network.yaml
patches:
  - path: daemon.yaml
    target: {kind: StatefulSet, labelSelector: app.kubernetes.io/part-of=hadoop}
configMapGenerator:
  - name: hadoop
    behavior: replace
    files:
      - hadoop/capacity-scheduler.xml
      - hadoop/core-site.xml
      - hadoop/hdfs-site.xml
      - hadoop/log4j.properties
      - hadoop/mapred-site.xml
      - hadoop/yarn-site.xml
  - name: settings
    behavior: merge
    literals:
      - QUARKUS_DATASOURCE_JDBC_URL=jdbc:postgresql://postgres/howdah
      # Without Kerberos a name proves nothing, and this cluster has one user.
      - HADOOP_USER_NAME=hadoop
