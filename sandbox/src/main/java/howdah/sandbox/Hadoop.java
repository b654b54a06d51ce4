package howdah.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hadoop's daemons as parts of the sandbox. */
final class Hadoop {
  private Hadoop() {}

  static Path yarnState(Options options) {
    return options.folder().resolve("hadoop/yarn-state");
  }

  /**
   * HDFS and, in a plain sandbox, a history server, which only the clients of hand-written jobs
   * need.
   */
  static Part storage(Options options) {
    if (options.highlyAvailable()) {
      return part("hdfs", options, "datanode");
    }
    return options.kerberos()
        ? part("hdfs", options, "namenode", "datanode")
        : part("hdfs", options, "namenode", "datanode", "history");
  }

  /** A node after the first. */
  static Part node(int number, Options options) {
    return part(
        "node-" + number,
        options,
        List.of(options.configurationOf(number).toString()),
        "further-datanode",
        "nodemanager");
  }

  /** A JVM that runs these {@link Daemons}. */
  static Part part(String name, Options options, String... daemons) {
    return part(name, options, List.of(options.configuration().toString()), daemons);
  }

  /** The {@code own} class path comes before Hadoop's. */
  static Part part(String name, Options options, List<String> own, String... daemons) {
    Path ready = options.folder().resolve(name + ".ready");
    List<String> command =
        new ArrayList<>(
            List.of(
                Part.java(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                // Only a DataNode does enough work to repay the optimising compiler.
                "-XX:TieredStopAtLevel=" + (List.of(daemons).contains("datanode") ? 4 : 1),
                SiteFiles.OPENS,
                "-Dhowdah.sample=" + options.build().resolve("sandbox-sample.jar"),
                "-Dhadoop.home.dir=" + options.folder(),
                "-Dhadoop.log.dir=" + options.folder().resolve("logs"),
                "-cp",
                String.join(":", own)
                    + ":"
                    + options.hadoopClassPath()
                    + ":"
                    + options.build().resolve("classes"),
                Daemons.class.getName(),
                ready.toString()));
    command.addAll(List.of(daemons));
    Map<String, String> environment = new HashMap<>(Kdc.environment(options));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    // Hadoop's own scripts set this. Containers inherit it, and it bounds their virtual memory.
    environment.put("MALLOC_ARENA_MAX", "4");
    // The daemons create the file when they are ready. Deleting it makes a restart wait for a new
    // one.
    return new Part(name, options, command, environment, () -> Files.deleteIfExists(ready));
  }
}
