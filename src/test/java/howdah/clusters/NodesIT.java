package howdah.clusters;

import static howdah.testing.Client.id;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.pass.Count;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.jobhistory.JobHistoryParser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each kind of stage on three nodes. Two cores cannot show a speed-up, so it prints what decides
 * one: how evenly the work is shared, how much is read where it lies, and how much is shuffled.
 */
@Tag("clusters")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NodesIT {
  private static final int ROWS = 200_000;

  /** A node has room for two containers, so a master and five tasks take all three. */
  @AutoClose
  private static final Sandbox SANDBOX =
      new Sandbox(
          Sandbox.emptyFolder("nodes"),
          "--no-service",
          "--nodes",
          "3",
          "--set",
          "yarn.nodemanager.resource.memory-mb=1800",
          "--set",
          "dfs.blocksize=2m",
          "--set",
          "yarn.nm.liveness-monitor.expiry-interval-ms=15000");

  @AutoClose
  private static final Replica SERVICE =
      new Replica(
          SANDBOX,
          "nodes",
          "HOWDAH_TASKS_SPLIT=2M",
          "HOWDAH_TASKS_INPUT_PER_REDUCER=4M",
          "HOWDAH_LOCAL_AUTO_INPUT=8M",
          "HOWDAH_LOCAL_CONVERSION=1M");

  private static final Client API = SERVICE.ready().client();

  /** Ten megabytes. A quarter of the rows have one key, and the others share a thousand. */
  private static final JsonNode TABLE =
      API.whenRead(
          API.upload(
              "name=table.csv",
              IntStream.range(0, ROWS)
                  .mapToObj(
                      i ->
                          "%d,%d,w%d w%d %s\n"
                              .formatted(
                                  i,
                                  i % 4 == 0 ? 500 : i * 7919 % 1009,
                                  i % 5000,
                                  i % 77,
                                  "x".repeat(30)))
                  .collect(joining("", "id,k,line\n", ""))
                  .getBytes(UTF_8)));

  private static ObjectNode statement(String query, String engine) {
    ObjectNode request = Client.request("sql", TABLE, engine, "{}");
    request.withObject("/params").put("query", query);
    return request;
  }

  private static String export(JsonNode job) {
    return API.get("jobs/" + id(API.succeed(job)) + "/export").text();
  }

  /** An application's tasks, from its history. */
  private static Collection<JobHistoryParser.TaskInfo> tasksOf(JsonNode application)
      throws IOException {
    try (FileSystem hdfs = SANDBOX.hdfs()) {
      Path file =
          hdfs
              .globStatus(
                  new Path(
                      "/nodes/store/*/*/*/*/history/*/"
                          + id(application).replace("application", "job")
                          + "*.jhist"))[0]
              .getPath();
      return new JobHistoryParser(hdfs, file).parse().getAllTasks().values();
    }
  }

  private static String nodeOf(JobHistoryParser.TaskInfo task) {
    return task.getAllTaskAttempts().get(task.getSuccessfulAttemptId()).getHostname();
  }

  /**
   * The part of the mappers' input that was read on a node that has their split. Where a mapper
   * runs is YARN's choice, so all that is asserted is that Howdah says where each split lies.
   */
  private static double localShare(JsonNode application) throws IOException {
    long local = 0;
    long all = 0;
    for (JobHistoryParser.TaskInfo task : tasksOf(application)) {
      if (task.getTaskType() == TaskType.MAP) {
        assertThat(task.getSplitLocations()).isNotEmpty();
        long bytes =
            task.getCounters().findCounter("hdfs", FileSystemCounter.BYTES_READ).getValue();
        all += bytes;
        local += List.of(task.getSplitLocations().split(",")).contains(nodeOf(task)) ? bytes : 0;
      }
    }
    return (double) local / (double) all;
  }

  /** The part of a counter's total that the task with the most has. */
  private static double largestShare(JsonNode application, String group, String counter)
      throws IOException {
    LongSummaryStatistics counted =
        tasksOf(application).stream()
            .mapToLong(task -> task.getCounters().findCounter(group, counter).getValue())
            .summaryStatistics();
    return (double) counted.getMax() / (double) counted.getSum();
  }

  private static void assertRanOnEveryNode(JsonNode application) throws IOException {
    assertThat(tasksOf(application).stream().map(NodesIT::nodeOf).distinct()).hasSize(3);
  }

  /** Each statement reads the long column, since splits go by the size of what is read. */
  @ParameterizedTest
  @Order(1)
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a sort                    | 0.4 | select k, id from input where line > '' order by id desc
      a grouping of skewed keys | 0.4 | select k, count(*), sum(id) from input where line > '' group by k
      a window on skewed keys   | 0.6 | select id, rank() over (partition by k order by id) from input where line > ''
      a join on skewed keys     | 0.6 | select count(*), sum(a.id), sum(b.k) from (select id, k from input where line > '') a full join (select id, k from input where id < 900 and line > '') b on a.k = b.id
      """)
  void aShuffleIsSharedAmongTheNodesAndGivesTheLocalEnginesRows(
      String kind, double mostForOne, String query) throws IOException {
    JsonNode job = API.succeed(API.submit(statement(query, "yarn")));

    assertThat(export(job)).isEqualTo(export(API.submit(statement(query, "local"))));
    JsonNode application = job.at("/applications/0");
    assertRanOnEveryNode(application);
    double share = largestShare(application, TaskCounter.class.getName(), "REDUCE_INPUT_RECORDS");
    assertThat(share).isLessThan(mostForOne);
    System.out.printf(
        "DRILL %s: the largest of %s reducers has %.2f of the records; %.2f of the bytes are read locally; %d KiB are shuffled%n",
        kind,
        job.at("/counters/JobCounter/TOTAL_LAUNCHED_REDUCES"),
        share,
        localShare(application),
        job.at("/counters/TaskCounter/REDUCE_SHUFFLE_BYTES").asLong() >> 10);
  }

  @Test
  @Order(2)
  void soIsAWordCount() throws IOException {
    JsonNode job = API.succeed(API.submit("word-count", TABLE, "yarn", "{column: 'line'}"));

    assertThat(export(job))
        .isEqualTo(export(API.submit("word-count", TABLE, "local", "{column: 'line'}")));
    assertRanOnEveryNode(job.at("/applications/0"));
  }

  @Test
  @Order(2)
  void soAreTheStagesWithNoShuffle() throws IOException {
    try (UserFolder folder = new UserFolder(SANDBOX)) {
      ObjectNode request = statement("select * from input where id % 50 > 0", "yarn");
      request.putObject("output").put("path", folder.path + "/out").put("format", "csv");
      JsonNode job = API.succeed(API.submit(request));

      assertThat(job.at("/counts/written").asInt()).isEqualTo(ROWS / 50 * 49);
      assertThat(folder.list("out")).filteredOn(name -> name.startsWith("part-")).hasSize(5);
      for (Map.Entry<String, JsonNode> stage :
          List.of(
              Map.entry("a conversion", SANDBOX.applicationsOf(TABLE).get(0)),
              Map.entry("a filter", job.at("/applications/0")),
              Map.entry("a publication", job.at("/applications/1")))) {
        assertRanOnEveryNode(stage.getValue());
        double share = largestShare(stage.getValue(), Count.GROUP, Count.WRITTEN.name());
        assertThat(share).isLessThan(0.3);
        System.out.printf(
            "DRILL %s: the largest mapper writes %.2f of the rows; %.2f of the bytes are read locally%n",
            stage.getKey(), share, localShare(stage.getValue()));
      }
    }
  }

  @Test
  @Order(3)
  void aNodeDiesInMidJob() {
    String query = "select id, line from input order by k, id";
    JsonNode job = API.submit(statement(query, "yarn"));
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> API.refresh(job).get("progress").asDouble() > 0.2);

    List<ProcessHandle> node =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(NodesIT::processesOfANodeWithATask, found -> !found.isEmpty());
    node.forEach(ProcessHandle::destroyForcibly);

    assertThat(node).as("the node's daemons and a container").hasSizeGreaterThan(1);
    assertThat(export(job)).isEqualTo(export(API.submit(statement(query, "local"))));
  }

  /** Never the first node, whose DataNode shares its process with the NameNode. */
  private static List<ProcessHandle> processesOfANodeWithATask() {
    return Stream.of("/node-2/", "/node-3/")
        .map(folder -> SANDBOX.processes().filter(each -> Shell.runs(each, folder)).toList())
        .filter(node -> node.stream().anyMatch(each -> Shell.runs(each, "YarnChild")))
        .findFirst()
        .orElse(List.of());
  }
}
