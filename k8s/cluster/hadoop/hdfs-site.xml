<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>dfs.replication</name><value>2</value></property>
  <property><name>dfs.namenode.rpc-bind-host</name><value>0.0.0.0</value></property>
  <property><name>dfs.namenode.http-bind-host</name><value>0.0.0.0</value></property>
  <!-- A pod's address need not resolve back to a name. -->
  <property><name>dfs.namenode.datanode.registration.ip-hostname-check</name><value>false</value></property>
  <!-- With two DataNodes there is none to put in the place of one that fails. -->
  <property><name>dfs.client.block.write.replace-datanode-on-failure.best-effort</name><value>true</value></property>
</configuration>
