<?xml version="1.0" encoding="UTF-8"?>
<!-- Replace this with your cluster's file. -->
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://namenode.example:8020</value></property>
</configuration>
