# Howdah, PostgreSQL and Hadoop on one machine. docs/deployment.md has the commands.
name: howdah

x-hadoop: &hadoop
  image: apache/hadoop:3.5.0
  platform: linux/amd64
  entrypoint: []
  init: true
  restart: unless-stopped
  depends_on:
    folders: {condition: service_completed_successfully}
  environment:
    HADOOP_CONF_DIR: /etc/hadoop
    HADOOP_LOG_DIR: /tmp
    HADOOP_HEAPSIZE_MAX: 512m
    HADOOP_OPTS: -Dsun.net.inetaddr.ttl=10 --add-opens=java.base/java.lang=ALL-UNNAMED
    NODE_NAME: nodemanager
  # The four daemons keep their data in different folders of one volume.
  volumes:
    - ../k8s/cluster/hadoop:/etc/hadoop:ro
    - hadoop:/data

services:
  howdah:
    image: howdah:0.3.0
    build: {context: .., dockerfile: docker/Dockerfile}
    restart: unless-stopped
    read_only: true
    stop_grace_period: 70s
    depends_on:
      postgres: {condition: service_healthy}
    ports: ["127.0.0.1:8080:8080"]
    environment:
      HADOOP_USER_NAME: hadoop
      HOWDAH_GRANTS_READ: ${HOWDAH_GRANTS_READ:-}
      HOWDAH_GRANTS_WRITE: ${HOWDAH_GRANTS_WRITE:-}
      HOWDAH_HIVE_METASTORE: ${HOWDAH_HIVE_METASTORE:-}
      HOWDAH_KEYS: ${HOWDAH_KEYS:?see docs/deployment.md}
      HOWDAH_OPERATORS: ${HOWDAH_OPERATORS:-}
      HOWDAH_WEBHOOKS_DESTINATIONS: ${HOWDAH_WEBHOOKS_DESTINATIONS:-}
      QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres/howdah
      QUARKUS_DATASOURCE_USERNAME: howdah
      QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deployment.md}
    volumes:
      - ../k8s/cluster/hadoop:/etc/hadoop:ro
      - /tmp
    networks: [default, database]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: howdah
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deployment.md}
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=howdah]
      interval: 2s
      retries: 30
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]

  folders:
    <<: *hadoop
    restart: "no"
    depends_on: {}
    user: root
    command: [chown, hadoop, /data]

  namenode:
    <<: *hadoop
    hostname: namenode
    command:
      - bash
      - -c
      - |
        [ -e /data/hadoop/dfs/name/current/VERSION ] || hdfs namenode -format -nonInteractive || exit
        exec hdfs namenode

  datanode:
    <<: *hadoop
    hostname: datanode
    command: [hdfs, datanode]

  resourcemanager:
    <<: *hadoop
    hostname: resourcemanager
    command: [yarn, resourcemanager]

  nodemanager:
    <<: *hadoop
    hostname: nodemanager
    command: [yarn, nodemanager]

networks:
  database: {internal: true}

volumes:
  hadoop:
  postgres:
