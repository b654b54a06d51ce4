# From the project's root, after `mvn package`:  docker build -f docker/Dockerfile -t howdah:0.3.0 .
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}

# Hadoop's client needs the user to have a name.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp howdah

# From what changes least to what changes most.
COPY target/quarkus-app/lib /opt/howdah/app/lib
COPY src/main/assembly/howdah /opt/howdah/bin/howdah
COPY target/quarkus-app/quarkus-run.jar /opt/howdah/app/quarkus-run.jar
COPY target/quarkus-app/quarkus /opt/howdah/app/quarkus
COPY target/quarkus-app/app /opt/howdah/app/app

# It writes only to /tmp.
USER 10001:10001
WORKDIR /tmp
ENV HADOOP_CONF_DIR=/etc/hadoop QUARKUS_LOG_CONSOLE_JSON_ENABLED=true
EXPOSE 8080
ENTRYPOINT ["/opt/howdah/bin/howdah"]
