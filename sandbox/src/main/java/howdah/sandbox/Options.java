package howdah.sandbox;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line, and where the checkout and the sandbox's own build are. */
record Options(
    Path root,
    Path build,
    Path folder,
    int port,
    boolean demo,
    boolean service,
    boolean hadoop,
    boolean control,
    boolean kerberos,
    boolean metastore,
    boolean highlyAvailable,
    int nodes,
    @Nullable String queue,
    Map<String, String> siteSettings) {
  static final String USAGE =
      """
      Usage: bin/sandbox [OPTION]...
      Runs PostgreSQL, HDFS, YARN and Howdah on loopback until interrupted.

        --demo            also upload the samples, run jobs on them and print the rows
        --no-service      leave Howdah itself to `mvn quarkus:dev`
        --only-postgres   run neither Howdah nor Hadoop
        --port PORT       Howdah's port (8080); 0 picks a free one
        --dir FOLDER      where data and logs are kept (.sandbox)
        --hadoop VERSION  the daemons' version (3.5.0)
        --kerberos        secure the cluster with a KDC of its own
        --metastore       also run Hive's metastore, and have Howdah use it
        --hive VERSION    the metastore's version: 4.0.0, or 3.1.3, which listens on all interfaces
        --ha              run a pair of NameNodes
        --nodes N         run N DataNodes and NodeManagers, as 127.0.0.2 and so on after the first
        --queue NAME      give YARN a second queue, and have Howdah use it
        --set NAME=VALUE  give the cluster one of Hadoop's settings; repeat it for more
        --control         obey lines such as `stop hdfs` on standard input; exit when it closes
      """;

  static Options parse(String... arguments) {
    Path root = Path.of(System.getProperty("howdah.root"));
    Set<String> flags = new HashSet<>();
    Map<String, String> values = new HashMap<>();
    Map<String, String> siteSettings = new HashMap<>();
    for (Iterator<String> words = List.of(arguments).iterator(); words.hasNext(); ) {
      String word = words.next();
      if (List.of(
              "--demo",
              "--no-service",
              "--only-postgres",
              "--kerberos",
              "--metastore",
              "--ha",
              "--control")
          .contains(word)) {
        flags.add(word);
      } else if (List.of("--port", "--dir", "--hadoop", "--hive", "--queue", "--nodes")
              .contains(word)
          && words.hasNext()) {
        // The versions are only let through: bin/sandbox has used them to choose class paths.
        values.put(word, words.next());
      } else if (word.equals("--set") && words.hasNext()) {
        String[] setting = words.next().split("=", 2);
        if (setting.length < 2) {
          throw new SandboxException("--set takes NAME=VALUE, not " + setting[0]);
        }
        siteSettings.put(setting[0], setting[1]);
      } else {
        throw new SandboxException("Unknown or incomplete option " + word + "\n\n" + USAGE);
      }
    }
    String port = values.getOrDefault("--port", "8080");
    if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65535) {
      throw new SandboxException("--port takes a number up to 65535, not " + port);
    }
    String nodes = values.getOrDefault("--nodes", "1");
    if (!nodes.matches("[1-9]")) {
      throw new SandboxException("--nodes takes a number from 1 to 9, not " + nodes);
    } else if (!nodes.equals("1") && flags.contains("--kerberos")) {
      throw new SandboxException("--kerberos has keys for one host, so it cannot go with --nodes");
    }
    for (String without : List.of("--no-service", "--only-postgres")) {
      if (flags.containsAll(List.of("--demo", without))) {
        throw new SandboxException("--demo needs the service, so it cannot go with " + without);
      }
    }
    if (flags.containsAll(List.of("--metastore", "--only-postgres"))) {
      throw new SandboxException("--metastore needs HDFS, so it cannot go with --only-postgres");
    }
    return new Options(
        root,
        Path.of(System.getProperty("howdah.build")),
        Path.of(values.getOrDefault("--dir", root.resolve(".sandbox").toString()))
            .toAbsolutePath()
            .normalize(),
        Integer.parseInt(port),
        flags.contains("--demo"),
        !flags.contains("--no-service") && !flags.contains("--only-postgres"),
        !flags.contains("--only-postgres"),
        flags.contains("--control"),
        flags.contains("--kerberos"),
        flags.contains("--metastore"),
        flags.contains("--ha"),
        Integer.parseInt(nodes),
        values.get("--queue"),
        siteSettings);
  }

  Path configuration() {
    return configurationOf(1);
  }

  Path configurationOf(int node) {
    return folderOf(node).resolve("conf");
  }

  /** Nodes are numbered from 1. The first shares its folder with the rest of the cluster. */
  Path folderOf(int node) {
    return node == 1 ? folder : folder.resolve("node-" + node);
  }

  String hadoopClassPath() {
    return build.resolve("lib") + "/*";
  }
}
