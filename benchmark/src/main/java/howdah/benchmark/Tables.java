package howdah.benchmark;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tables that change: many appends, a followed folder of many files, and an output of many
 * partitions.
 */
final class Tables {
  private static final int APPENDS = 10_000;
  private static final int ROWS_IN_A_BATCH = 100;

  /** An append's time is the median of this many, which are sent one after another. */
  private static final int TIMED = 51;

  private static final int CLIENTS = 4;

  /** The milliseconds for which Hadoop caches its metrics. */
  private static final int METRICS_LAG = 11_000;

  private static final String HEADER = "id,shop,day,amount\n";
  private static final String QUESTION =
      "select shop, count(*), sum(amount), max(day) from %s group by shop";

  private final Cluster cluster;
  private final Howdah howdah;

  Tables(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
  }

  void appends() throws Exception {
    Report.table("10,000 appends of 100 rows", "", "Time");
    AtomicInteger sent = new AtomicInteger();
    Run.Work append =
        () ->
            howdah.post(
                "tables/batches/rows?name=batch.csv", HEADER + batch(sent.getAndIncrement()));
    repeat(100 - TIMED / 2, 1, append);
    Report.row("The hundredth append", median(TIMED, append));
    repeat(APPENDS - TIMED - sent.get(), CLIENTS, append);
    Report.row("The last append", median(TIMED, append));

    Path whole = Files.createDirectories(Data.FOLDER).resolve("batches.csv");
    Files.writeString(
        whole,
        IntStream.range(0, APPENDS).mapToObj(Tables::batch).collect(joining("", HEADER, "")));
    howdah.upload(whole);
    howdah.put("tables/uploaded", "{\"source\": \"" + howdah.dataset() + "\"}");
    repeat(TIMED, 1, () -> ask(QUESTION.formatted("uploaded")));
    Report.row(
        "A query on one upload of those rows",
        median(TIMED, () -> ask(QUESTION.formatted("uploaded"))));
    List<String> expected = howdah.answer();
    Report.row(
        "The query on the appended rows", median(TIMED, () -> ask(QUESTION.formatted("batches"))));
    Report.checkEqual("the upload", expected, howdah.answer());
  }

  private static String batch(int number) {
    SplittableRandom random = new SplittableRandom(number);
    return IntStream.range(number * ROWS_IN_A_BATCH, (number + 1) * ROWS_IN_A_BATCH)
        .mapToObj(
            id ->
                id
                    + ",shop "
                    + random.nextInt(50)
                    + ","
                    + LocalDate.of(2025, 1, 1).plusDays(number / 288)
                    + ","
                    + BigDecimal.valueOf(random.nextInt(100_000), 2)
                    + "\n")
        .collect(joining());
  }

  void followedFolder() throws Exception {
    Report.table("A followed folder of 10,000 Parquet files", "", "Time", "Files opened");
    String folder = cluster.variable("HDFS_FOLDER") + "/followed";
    cluster.putMany(DataInHdfs.dailyFolders(), folder);
    countingFiles(
        "Putting the table", () -> howdah.put("tables/days", "{\"path\": \"" + folder + "\"}"));
    Run.Work none = () -> ask("select count(*) from days where day = 5000");
    countingFiles("A job that reads no partition, with no new file", none);
    cluster.dfs("-cp", folder + "/day=0/0.parquet", folder + "/day=0/new.parquet");
    countingFiles("The same with one new file", none);
    Report.check(
        howdah.get("tables/days").get("rowCount").asLong() == 100 * 10_001,
        "the table lacks the new file");
  }

  /**
   * The count is the NameNode's, so it has Howdah's own files too: the lists of files, and the
   * result.
   */
  private void countingFiles(String title, Run.Work work) throws Exception {
    Thread.sleep(METRICS_LAG);
    long before = cluster.filesOpened();
    String time = median(1, work);
    Thread.sleep(METRICS_LAG);
    Report.row(title, time, cluster.filesOpened() - before);
  }

  void partitions() throws Exception {
    Report.table("Publishing 2 million wide rows as 1,000 partitions", "", "Time");
    howdah.upload(Data.events(2_000_000));
    ObjectNode request =
        Howdah.statement("select *, id % 1000 as part from input").put("input", howdah.dataset());
    ObjectNode output =
        request
            .putObject("output")
            .put("path", cluster.variable("HDFS_FOLDER") + "/partitions")
            .put("mode", "replace");
    output.putArray("partitionBy").add("part");
    for (String title : List.of("As new folders", "In the place of those")) {
      String time = median(1, () -> howdah.submitAndFetch(request));
      Report.row(
          title
              + (howdah
                      .get("jobs/" + howdah.job())
                      .at("/counters/publish.JobCounter")
                      .isMissingNode()
                  ? ", on a worker"
                  : ", on YARN"),
          time);
    }
  }

  private void ask(String query) throws IOException, InterruptedException {
    howdah.submitAndFetch(Howdah.statement(query));
  }

  static String median(int times, Run.Work work) throws Exception {
    double seconds = Run.median(times, () -> Run.of(Stream::empty, work)).seconds();
    return seconds < 1 ? Math.round(1000 * seconds) + " ms" : Report.seconds(seconds);
  }

  private static void repeat(int times, int clients, Run.Work work) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      Callable<Boolean> once =
          () -> {
            work.run();
            return true;
          };
      for (Future<Boolean> each : threads.invokeAll(Collections.nCopies(times, once))) {
        each.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
