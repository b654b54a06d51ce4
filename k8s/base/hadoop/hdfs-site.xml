<?xml version="1.0" encoding="UTF-8"?>
<!-- Replace this with your cluster's file. -->
<configuration>
</configuration>
