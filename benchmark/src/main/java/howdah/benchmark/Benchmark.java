package howdah.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the parts that are named, or all of them. */
public final class Benchmark {
  private static final long GIB = 1024 * Data.MIB;
  private static final long MANY_ROWS = 20_000_000;

  private final Cluster cluster;
  private final Howdah howdah;

  private Benchmark(Cluster cluster) {
    this.cluster = cluster;
    howdah = new Howdah(cluster);
  }

  public static void main(String[] names) throws Exception {
    try (Cluster cluster = new Cluster()) {
      Benchmark benchmark = new Benchmark(cluster);
      Map<String, Run.Work> parts = benchmark.parts();
      Report.check(parts.keySet().containsAll(List.of(names)), "the parts are " + parts.keySet());
      System.out.printf(
          "%d processors, %s, Java %s%n",
          Runtime.getRuntime().availableProcessors(),
          System.getProperty("os.arch"),
          Runtime.version());
      for (String name : names.length == 0 ? parts.keySet() : List.of(names)) {
        requireNonNull(parts.get(name)).run();
      }
      benchmark.reportHeap();
    }
  }

  private Map<String, Run.Work> parts() {
    Map<String, Run.Work> parts = new LinkedHashMap<>();
    parts.put(
        "small",
        () ->
            new Comparison(cluster, howdah, Data.words(1_800_000))
                .ask(Comparison.Question.words("Word count of 1.8 MB"), "auto", "yarn"));
    parts.put(
        "words",
        () ->
            new Comparison(cluster, howdah, Data.words(GIB))
                .ask(Comparison.Question.words("Word count of 1 GiB"), "yarn"));
    parts.put("table", this::table);
    TpchComparison tpch = new TpchComparison(cluster, howdah);
    parts.put("tpch", tpch::withPeers);
    parts.put("tpch-yarn", tpch::onYarn);
    parts.put("tpch-10", tpch::atTenTimesTheScale);
    parts.put("parquet", tpch::parquetInPlace);
    parts.put("files", () -> new DataInHdfs(cluster, howdah).manyFiles());
    parts.put("conversion", () -> new DataInHdfs(cluster, howdah).conversion());
    parts.put("spark", () -> new SparkFiles(cluster, howdah).compare());
    parts.put("scale", this::scale);
    parts.put("skew", this::skew);
    parts.put("large", this::large);
    parts.put("paging", this::paging);
    parts.put("endurance", this::endurance);
    parts.put("status", () -> new StatusRate(cluster, howdah).measure());
    parts.put("planning", () -> new LargePlan(cluster, howdah).measure());
    return parts;
  }

  private void table() throws Exception {
    Comparison sales = new Comparison(cluster, howdah, Data.sales(GIB));
    sales.ask(
        Comparison.Question.top("The five largest sales of each store, in a 1 GiB CSV"),
        "auto",
        "yarn");
    sales.ask(
        Comparison.Question.totals("Count, sum and maximum for each store, in a 1 GiB CSV"),
        "auto",
        "yarn");
  }

  private void scale() throws Exception {
    Report.table("Ten times the data, on YARN in the same heaps", "", "Small", "Large", "Ratio");
    growth(
        "Word count, 100 MiB to 1 GiB",
        Data.words(100 * Data.MIB),
        Data.words(GIB),
        "word-count",
        "{}");
    growth(
        "Aggregate, 2 to 20 million distinct keys",
        Data.keys(MANY_ROWS / 10),
        Data.keys(MANY_ROWS),
        "aggregate",
        "{'groupBy': ['v'], 'measures': ['count(*)']}");
    checkWritten(MANY_ROWS);
  }

  private void growth(String title, Path small, Path large, String type, String params)
      throws Exception {
    howdah.upload(small);
    double before = howdah.run(type, "yarn", params).seconds();
    howdah.upload(large);
    double after = howdah.run(type, "yarn", params).seconds();
    Report.row(title, Report.seconds(before), Report.seconds(after), Report.times(after / before));
  }

  private void skew() throws Exception {
    Report.table(
        "One group of 20 million rows, on YARN in 512 MB heaps", "", "Time", "Peak memory");
    howdah.upload(Data.keys(1));
    String one = howdah.dataset();
    howdah.upload(Data.keys(MANY_ROWS));
    String many = howdah.dataset();
    onYarn(
        "Median and distinct count",
        "aggregate",
        "{'groupBy': ['g'], 'measures': ['median(v)', 'count(distinct v)']}");
    Report.check(
        howdah.answer().equals(List.of("1\t9999999.5\t20000000")),
        "the median or the count is wrong");
    onYarn(
        "A running total, and the partition's total and least remaining value",
        "sql",
        "{'query': 'select max(a), min(b), max(c) from (select sum(v) over w as a, sum(v) over (w rows between unbounded"
            + " preceding and unbounded following) as b, min(v) over (w rows between current row and unbounded following)"
            + " as c from input window w as (partition by g order by v)) t'}");
    Report.check(
        howdah.answer().equals(List.of("199999990000000\t199999990000000\t19999999")),
        "a window's values are wrong");
    onYarn("Join, with the group as the input", "join", "{'with': '" + one + "', 'on': ['g']}");
    checkWritten(MANY_ROWS);
    howdah.upload(Data.keys(1));
    onYarn(
        "Join, with the group as the other table", "join", "{'with': '" + many + "', 'on': ['g']}");
    checkWritten(MANY_ROWS);
  }

  private void onYarn(String title, String type, String params) throws Exception {
    Run run = howdah.run(type, "yarn", params);
    Report.row(title, Report.seconds(run.seconds()), Report.memory(run));
  }

  private void checkWritten(long rows) throws IOException, InterruptedException {
    Report.check(
        howdah.get("jobs/" + howdah.job()).at("/counts/written").asLong() == rows,
        "a result does not have " + rows + " rows");
  }

  private void large() throws Exception {
    Run upload = howdah.upload(Data.words(2 * GIB));
    Run count = howdah.run("word-count", "auto", "{}");
    long words =
        howdah.answer().stream()
            .mapToLong(row -> Long.parseLong(row.substring(row.indexOf('\t') + 1)))
            .sum();
    Report.check(
        words == 12 * howdah.get("datasets/" + howdah.dataset()).get("rowCount").asLong(),
        "the words do not add up");
    System.out.printf(
        "%n2 GiB of text: upload %s, word count %s.%n",
        Report.seconds(upload.seconds()), Report.seconds(count.seconds()));
  }

  private void paging() throws Exception {
    howdah.upload(Data.keys(1_000_000));
    howdah.submitAndFetch("select", "auto", "{}");
    String results = "jobs/" + howdah.job() + "/results?";
    String cursor = howdah.get(results + "limit=9900").get("nextCursor").asText();
    for (int page = 1; page < 100; page++) {
      cursor = howdah.get(results + "limit=10000&cursor=" + cursor).get("nextCursor").asText();
    }
    String lastPage = results + "cursor=" + cursor;
    Report.check(howdah.get(lastPage).get("nextCursor").isNull(), "that is not the last page");
    double first = 0;
    double last = 0;
    for (int round = 0; round < 2; round++) {
      first = Run.median(301, () -> Run.of(Stream::empty, () -> howdah.get(results))).seconds();
      last = Run.median(301, () -> Run.of(Stream::empty, () -> howdah.get(lastPage))).seconds();
    }
    System.out.printf(
        Locale.ROOT,
        "%nPages of 100 from a million rows: the first %.1f ms, the last %.1f ms, or %s.%n",
        1000 * first,
        1000 * last,
        Report.times(last / first));
  }

  private void endurance() throws Exception {
    Report.table(
        "2,000 small jobs in a row on the local engine",
        "Jobs",
        "Time for each",
        "Peak memory of the worker",
        "Threads in the service");
    howdah.upload(Data.words(1000));
    for (int done = 0; done < 2000; done += 500) {
      Run run =
          Run.of(
              () -> cluster.processes("local.Worker"),
              () -> {
                for (int i = 0; i < 500; i++) {
                  howdah.submitAndFetch("word-count", "auto", "{}");
                }
              });
      Report.row(
          (done + 1) + " to " + (done + 500),
          Math.round(1000 * run.seconds() / 500) + " ms",
          Report.memory(run),
          (long) howdah.metric("jvm_threads_live_threads"));
    }
  }

  private void reportHeap() throws IOException {
    Report.check(
        !Files.readString(Cluster.FOLDER.resolve("logs/howdah.log")).contains("OutOfMemoryError"),
        "the service ran out of heap");
    System.out.println("\nThe service ran with the default heap throughout, and never ran out.");
  }
}
