package howdah.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.regex.Pattern;

/**
 * Has Howdah plan jobs that are far too large to run here, and cancels them once YARN has them.
 *
 * <p>Each Parquet file holds 100 MB of rows, in long runs that take a few kilobytes. The one
 * NodeManager claims the cores of a hundred, which is all that planning asks about them, and is
 * paused, so that it starts nothing.
 */
final class LargePlan {
  private static final int CORES = 100 * 16;
  private static final int FOLDERS = 10;
  private static final int FILES_IN_A_FOLDER = 10_000;
  private static final int ROWS_IN_A_FILE = 8_400_000;
  private static final String QUERY = "{'query': 'select k, sum(n) from input group by k'}";

  /** Hadoop's daemons refresh their metrics every ten seconds. */
  private static final int METRICS_MILLIS = 11_000;

  private final Cluster cluster;
  private final Howdah howdah;

  LargePlan(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
  }

  void measure() throws Exception {
    String folder = cluster.variable("HDFS_FOLDER") + "/large";
    Path files = files();
    cluster.dfs("-mkdir", folder);
    for (int i = 0; i < FOLDERS; i++) {
      cluster.putMany(files, folder + "/" + i);
    }
    JsonNode node = get(cluster.variable("YARN_URL") + "/ws/v1/cluster/nodes").at("/nodes/node/0");
    resize(node, CORES);
    signalNodeManager("STOP");
    try {
      Report.table(
          "Planning a grouping for 1,600 cores",
          "",
          "Until `READY`",
          "Mappers",
          "Reducers",
          "Until YARN has it",
          "Heap",
          "Configuration",
          "Splits' file",
          "Calls to the NameNode");
      plan("1 TB in 10,000 files", folder + "/0");
      plan("10 TB in 100,000 files", folder);
    } finally {
      signalNodeManager("CONT");
      resize(node, node.at("/totalResource/vCores").asInt());
    }
  }

  private void plan(String title, String path) throws Exception {
    Run found = howdah.find(path);
    long heap = heapOfPlanning();
    long callsBefore = nameNodeCalls();
    double seconds = untilYarnHasAJob(() -> Thread.sleep(20));
    long calls = nameNodeCalls() - callsBefore;
    String job = howdah.application().replace("application", "job");
    String staged = "/howdah/store/*/*/*/*/staging/*/.staging/" + job;
    String configuration = cluster.dfs("-cat", staged + "/job.xml");
    Report.row(
        title,
        Report.seconds(found.seconds()),
        setting(configuration, "mapreduce.job.maps"),
        setting(configuration, "mapreduce.job.reduces"),
        Report.seconds(seconds),
        heap / Data.MIB + " MiB",
        configuration.length() / 1024 + " KiB",
        Long.parseLong(cluster.dfs("-stat", "%b", staged + "/job.split").strip()) / 1024 + " KiB",
        calls);
    howdah.cancel();
  }

  private double untilYarnHasAJob(Run.Work meanwhile) throws Exception {
    long start = System.nanoTime();
    howdah.submit("sql", "auto", QUERY);
    while (howdah.application().isEmpty()) {
      meanwhile.run();
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /**
   * The most that planning adds to the service's heap, whose garbage is collected all the while.
   */
  private long heapOfPlanning() throws Exception {
    long before = liveBytes();
    long[] most = {before};
    untilYarnHasAJob(() -> most[0] = Math.max(most[0], liveBytes()));
    howdah.cancel();
    return most[0] - before;
  }

  /** A histogram of the heap ends with its total. */
  private long liveBytes() throws IOException {
    long id = cluster.processes("quarkus-run.jar").findFirst().orElseThrow().pid();
    String jcmd = Path.of(Cluster.JAVA).resolveSibling("jcmd").toString();
    Process histogram = new ProcessBuilder(jcmd, String.valueOf(id), "GC.class_histogram").start();
    String text = new String(histogram.getInputStream().readAllBytes(), UTF_8).strip();
    return Long.parseLong(text.substring(text.lastIndexOf(' ') + 1));
  }

  private long nameNodeCalls() throws Exception {
    Thread.sleep(METRICS_MILLIS);
    String site = Files.readString(Cluster.FOLDER.resolve("conf/hdfs-site.xml"));
    return get("http://%s/jmx?qry=Hadoop:*,name=RpcActivityForPort%d"
            .formatted(
                setting(site, "dfs.namenode.http-address"), URI.create(cluster.hdfs()).getPort()))
        .requiredAt("/beans/0/RpcProcessingTimeNumOps")
        .asLong();
  }

  private void resize(JsonNode node, int cores) throws IOException, InterruptedException {
    cluster.hadoop(
        "",
        "org.apache.hadoop.yarn.client.cli.RMAdminCLI",
        "-updateNodeResource",
        node.get("id").asText(),
        node.at("/totalResource/memory").asText(),
        String.valueOf(cores));
  }

  private void signalNodeManager(String signal) throws IOException, InterruptedException {
    long id = cluster.processes("nodemanager.ready").findFirst().orElseThrow().pid();
    Report.check(
        new ProcessBuilder("kill", "-" + signal, String.valueOf(id)).start().waitFor() == 0,
        "the NodeManager could not be signalled");
  }

  private static Path files() throws Exception {
    Path folder = Files.createDirectories(Data.FOLDER).resolve("runs");
    if (!Files.exists(folder)) {
      Path file = Data.FOLDER.resolve("runs.parquet");
      try (SqlPeer duckDb = new SqlPeer("duckdb")) {
        duckDb.query(
            "copy (select i // 100000 as k, i // 1000000 as n from range(%1$d) t (i)) to '%2$s' (row_group_size %1$d)"
                .formatted(ROWS_IN_A_FILE, file),
            new ArrayList<>());
      }
      Files.createDirectories(folder);
      for (int i = 0; i < FILES_IN_A_FOLDER; i++) {
        Files.createLink(folder.resolve(i + ".parquet"), file);
      }
    }
    return folder;
  }

  private static String setting(String xml, String name) {
    return Pattern.compile("<name>" + Pattern.quote(name) + "</name>\\s*<value>(.*?)</value>")
        .matcher(xml)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static JsonNode get(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new ObjectMapper().readTree(in);
    }
  }
}
