# Howdah beside a Hadoop and a PostgreSQL that exist. docs/deployment.md says what to fill in.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: howdah
resources:
  - namespace.yaml
  - howdah.yaml
configMapGenerator:
  - name: hadoop
    files:
      - hadoop/core-site.xml
      - hadoop/hdfs-site.xml
      - hadoop/mapred-site.xml
      - hadoop/yarn-site.xml
  # Any setting of docs/configuration.md that is no secret.
  - name: settings
    literals:
      - QUARKUS_DATASOURCE_JDBC_URL=jdbc:postgresql://postgres.example/howdah
      - QUARKUS_DATASOURCE_USERNAME=howdah
      # The folders of HDFS that owners may name, as owner:folder,owner:folder. Empty grants nothing.
      - HOWDAH_GRANTS_READ=
      - HOWDAH_GRANTS_WRITE=
      # Hive's metastore, as thrift://host:9083. Empty means none, unless hive-site.xml is among the files.
      - HOWDAH_HIVE_METASTORE=
      # The owners who may define programs, and where webhooks may go. Empty allows nobody, and nowhere.
      - HOWDAH_OPERATORS=
      - HOWDAH_WEBHOOKS_DESTINATIONS=
      # Serves on after SIGTERM, until the Service has stopped sending requests here.
      - QUARKUS_SHUTDOWN_DELAY=5s
images:
  - name: howdah
    newName: howdah
    newTag: 0.3.0
