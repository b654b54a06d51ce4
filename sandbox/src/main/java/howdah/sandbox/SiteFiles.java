package howdah.sandbox;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/** Writes one node's {@code *-site.xml}: on loopback, otherwise as Hadoop comes. */
final class SiteFiles {
  static final List<String> NAME_NODES = List.of("first", "second");
  static final String OPENS = "--add-opens=java.base/java.lang=ALL-UNNAMED";

  private final Options options;
  private final Ports ports;
  private final int node;
  private final String host;
  private final Map<String, Map<String, Object>> files = new TreeMap<>();

  SiteFiles(Options options, Ports ports, int node) {
    this.node = node;
    host = node == 1 ? "localhost" : "127.0.0." + node;
    this.options = options;
    this.ports = ports;
  }

  void write() throws IOException {
    FileUtils.deleteDirectory(options.configurationOf(node).toFile());
    hdfs();
    yarn();
    mapReduce();
    if (options.kerberos()) {
      Kdc.secure(options, this);
    }
    options.siteSettings().forEach((name, value) -> file(fileFor(name)).put(name, value));
    Files.createDirectories(options.configurationOf(node));
    for (Map.Entry<String, Map<String, Object>> file : files.entrySet()) {
      write(options.configurationOf(node).resolve(file.getKey() + ".xml"), file.getValue());
    }
    Files.writeString(
        options.configurationOf(node).resolve("log4j.properties"),
        """
        log4j.rootLogger=WARN,console
        log4j.appender.console=org.apache.log4j.ConsoleAppender
        log4j.appender.console.target=System.err
        log4j.appender.console.layout=org.apache.log4j.PatternLayout
        log4j.appender.console.layout.ConversionPattern=%d{ISO8601} %p %c{1}: %m%n
        """);
  }

  static void write(Path file, Map<String, Object> settings) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach((name, value) -> site.set(name, value.toString()));
    try (Writer out = Files.newBufferedWriter(file)) {
      site.writeXml(out);
    }
  }

  Map<String, Object> file(String name) {
    return files.computeIfAbsent(name, any -> new TreeMap<>());
  }

  private static String fileFor(String setting) {
    if (setting.matches("(yarn\\.app\\.)?mapreduce\\..*")) {
      return "mapred-site";
    }
    return setting.startsWith("yarn.")
        ? "yarn-site"
        : setting.startsWith("dfs.") ? "hdfs-site" : "core-site";
  }

  private void hdfs() {
    file("core-site").put("hadoop.tmp.dir", options.folderOf(node).resolve("hadoop"));
    file("core-site")
        .put(
            "fs.defaultFS",
            "hdfs://" + (options.highlyAvailable() ? "sandbox" : ports.address("namenode")));
    Map<String, Object> hdfs = file("hdfs-site");
    hdfs.put("dfs.replication", Math.min(2, options.nodes()));
    hdfs.put("dfs.namenode.safemode.extension", 0);
    hdfs.put("dfs.datanode.hostname", host);
    for (String address :
        List.of("dfs.datanode.address", "dfs.datanode.ipc.address", "dfs.datanode.http.address")) {
      hdfs.put(address, ports.address(address + node));
    }
    if (!options.highlyAvailable()) {
      hdfs.put("dfs.namenode.http-address", ports.address("namenode-web"));
      return;
    }
    hdfs.put("dfs.nameservices", "sandbox");
    hdfs.put("dfs.ha.namenodes.sandbox", String.join(",", NAME_NODES));
    hdfs.put(
        "dfs.namenode.shared.edits.dir", options.folder().resolve("hadoop/dfs/shared").toUri());
    hdfs.put(
        "dfs.client.failover.proxy.provider.sandbox",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    for (String nameNode : NAME_NODES) {
      hdfs.put("dfs.namenode.rpc-address.sandbox." + nameNode, ports.address(nameNode));
      hdfs.put("dfs.namenode.http-address.sandbox." + nameNode, ports.address(nameNode + "-web"));
      hdfs.put(
          "dfs.namenode.name.dir.sandbox." + nameNode,
          options.folder().resolve("hadoop/dfs/" + nameNode).toUri());
    }
  }

  private void yarn() {
    Map<String, Object> yarn = file("yarn-site");
    for (String service : List.of("", "scheduler.", "resource-tracker.", "admin.", "webapp.")) {
      yarn.put(
          "yarn.resourcemanager." + service + "address",
          ports.address("resourcemanager." + service));
    }
    for (String service : List.of("", "localizer.", "webapp.")) {
      yarn.put(
          "yarn.nodemanager." + service + "address",
          host + ":" + ports.of("nodemanager." + service + node));
    }
    yarn.put("yarn.resourcemanager.recovery.enabled", true);
    yarn.put(
        "yarn.resourcemanager.store.class",
        "org.apache.hadoop.yarn.server.resourcemanager.recovery.FileSystemRMStateStore");
    yarn.put("yarn.resourcemanager.fs.state-store.uri", Hadoop.yarnState(options).toUri());
    // By default every ResourceManager on the machine has one folder, and fails if another starts.
    yarn.put(
        "yarn.node-attribute.fs-store.root-dir",
        options.folder().resolve("hadoop/node-attributes").toUri());
    yarn.put("yarn.resourcemanager.connect.retry-interval.ms", 1000);
    yarn.put("yarn.scheduler.minimum-allocation-mb", 128);
    yarn.put("yarn.nodemanager.hostname", host);
    yarn.put("yarn.nodemanager.resource.memory-mb", 8192);
    yarn.put("yarn.nodemanager.resource.cpu-vcores", Runtime.getRuntime().availableProcessors());
    yarn.put("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    yarn.put("yarn.nodemanager.log-dirs", options.folderOf(node).resolve("logs/containers"));
    // Without this, a fairly full laptop never runs a job.
    yarn.put("yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage", 99.9);
    yarn.put("yarn.application.classpath", classPath());

    Map<String, Object> scheduler = file("capacity-scheduler");
    String queue = options.queue();
    scheduler.put("yarn.scheduler.capacity.maximum-am-resource-percent", 0.6);
    scheduler.put(
        "yarn.scheduler.capacity.root.queues", queue == null ? "default" : "default," + queue);
    scheduler.put("yarn.scheduler.capacity.root.default.capacity", queue == null ? 100 : 10);
    if (queue != null) {
      scheduler.put("yarn.scheduler.capacity.root." + queue + ".capacity", 90);
    }
  }

  private void mapReduce() {
    Map<String, Object> mapReduce = file("mapred-site");
    mapReduce.put("mapreduce.framework.name", "yarn");
    mapReduce.put("mapreduce.application.classpath", classPath());
    mapReduce.put("mapreduce.shuffle.port", ports.of("shuffle" + node));
    // Hadoop 3.3 does not itself open what its containers need on Java 17.
    mapReduce.put("yarn.app.mapreduce.am.admin-command-opts", OPENS);
    for (String service : List.of("", "admin.", "webapp.")) {
      mapReduce.put(
          "mapreduce.jobhistory." + service + "address", ports.address("history." + service));
    }
  }

  private String classPath() {
    return options.configuration() + "," + options.hadoopClassPath();
  }
}
