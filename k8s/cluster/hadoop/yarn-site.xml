<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>resourcemanager</value></property>
  <property><name>yarn.resourcemanager.bind-host</name><value>0.0.0.0</value></property>
  <property><name>yarn.resourcemanager.recovery.enabled</name><value>true</value></property>
  <property><name>yarn.resourcemanager.store.class</name><value>org.apache.hadoop.yarn.server.resourcemanager.recovery.FileSystemRMStateStore</value></property>
  <property><name>yarn.resourcemanager.fs.state-store.uri</name><value>file:///data/hadoop/yarn-state</value></property>
  <property><name>yarn.resourcemanager.connect.retry-interval.ms</name><value>2000</value></property>
  <!-- Containers die with their pod; these say how soon YARN runs them elsewhere. -->
  <property><name>yarn.nm.liveness-monitor.expiry-interval-ms</name><value>60000</value></property>
  <property><name>yarn.am.liveness-monitor.expiry-interval-ms</name><value>60000</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>128</value></property>
  <property><name>yarn.scheduler.maximum-allocation-mb</name><value>4096</value></property>
  <!-- A NodeManager must advertise a name that other pods resolve. -->
  <property><name>yarn.nodemanager.hostname</name><value>${env.NODE_NAME:-0.0.0.0}</value></property>
  <property><name>yarn.nodemanager.bind-host</name><value>0.0.0.0</value></property>
  <property><name>yarn.nodemanager.address</name><value>${yarn.nodemanager.hostname}:8041</value></property>
  <property><name>yarn.nodemanager.log-dirs</name><value>/data/hadoop/container-logs</value></property>
  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>
  <!-- Keep these within the NodeManager pod's resources. -->
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>4096</value></property>
  <property><name>yarn.nodemanager.resource.cpu-vcores</name><value>2</value></property>
  <!-- By default a node stops working when its disk is 90% full, as a laptop's under Compose often is. -->
  <property><name>yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage</name><value>99.9</value></property>
  <property><name>yarn.nodemanager.disk-health-checker.min-free-space-per-disk-mb</name><value>512</value></property>
</configuration>
