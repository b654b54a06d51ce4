package howdah.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the parts that are named, or all of them. */
public final class Benchmark {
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
    Dashboard dashboard = new Dashboard(cluster, howdah);
    parts.put("calls", dashboard::compare);
    parts.put(
        "small",
        () ->
            new Comparison(cluster, howdah, Data.words(1_800_000))
                .ask(Comparison.Question.words("Word count of 1.8 MB"), "auto", "yarn"));
    parts.put(
        "words",
        () ->
            new Comparison(cluster, howdah, Data.words(Data.GIB))
                .ask(Comparison.Question.words("Word count of 1 GiB"), "yarn"));
    parts.put("table", this::table);
    TpchComparison tpch = new TpchComparison(cluster, howdah);
    parts.put("tpch", tpch::withPeers);
    parts.put("tpch-yarn", tpch::onYarn);
    parts.put("tpch-10", tpch::atTenTimesTheScale);
    parts.put("parquet", () -> tpch.inPlace("parquet"));
    parts.put("orc", () -> tpch.inPlace("orc"));
    parts.put("wide-small", () -> new WideComparison(cluster, howdah).compare(20_000));
    parts.put("wide", () -> new WideComparison(cluster, howdah).compare(2_000_000));
    parts.put("files", () -> new DataInHdfs(cluster, howdah).manyFiles());
    parts.put("conversion", () -> new DataInHdfs(cluster, howdah).conversion());
    Tables tables = new Tables(cluster, howdah);
    parts.put("appends", tables::appends);
    parts.put("followed", tables::followedFolder);
    parts.put("partitions", tables::partitions);
    parts.put(
        "spark",
        () -> {
          LakeHistory.compareAll(cluster, howdah);
          new SparkFiles(cluster, howdah).compare();
          SparkSpellings.compare(howdah);
        });
    parts.put("warehouse", () -> new Warehouse(cluster, howdah).measure());
    LargeJobs largeJobs = new LargeJobs(howdah);
    parts.put("scale", largeJobs::scale);
    parts.put("skew", largeJobs::skew);
    parts.put("large", largeJobs::large);
    RepeatedCalls calls = new RepeatedCalls(cluster, howdah);
    parts.put("paging", calls::paging);
    parts.put("endurance", dashboard::withExpiry);
    parts.put("status", () -> new StatusRate(cluster, howdah).measure());
    parts.put("planning", () -> new LargePlan(cluster, howdah).measure());
    return parts;
  }

  private void table() throws Exception {
    Comparison sales = new Comparison(cluster, howdah, Data.sales(Data.GIB));
    sales.ask(
        Comparison.Question.top("The five largest sales of each store, in a 1 GiB CSV"),
        "auto",
        "yarn");
    sales.ask(
        Comparison.Question.totals("Count, sum and maximum for each store, in a 1 GiB CSV"),
        "auto",
        "yarn");
  }

  private void reportHeap() throws IOException {
    Report.check(
        !Files.readString(Cluster.FOLDER.resolve("logs/howdah.log")).contains("OutOfMemoryError"),
        "the service ran out of heap");
    System.out.println("\nThe service ran with the default heap throughout, and never ran out.");
  }
}
