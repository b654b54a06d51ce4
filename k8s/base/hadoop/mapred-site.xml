<?xml version="1.0" encoding="UTF-8"?>
<!-- Replace this with your cluster's file. Its containers must find MapReduce's jars. -->
<configuration>
</configuration>
