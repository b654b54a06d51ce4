<?xml version="1.0" encoding="UTF-8"?>
<!-- These files serve docker/compose.yaml too, whose services have the same names. -->
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://namenode:8020</value></property>
  <property><name>hadoop.tmp.dir</name><value>/data/hadoop</value></property>
  <!-- A starting daemon may not resolve or reach the NameNode yet. -->
  <property><name>ipc.client.connect.max.retries</name><value>30</value></property>
</configuration>
