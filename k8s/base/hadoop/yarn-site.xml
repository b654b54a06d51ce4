<?xml version="1.0" encoding="UTF-8"?>
<!-- Replace this with your cluster's file. -->
<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>resourcemanager.example</value></property>
</configuration>
