package howdah.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scans of Iceberg and Delta Lake beside the same files read by path, and a job on one of many
 * partitions in the metastore.
 */
final class Warehouse {
  private static final int PARTITIONS = 10_000;
  private static final int PARTITIONS_IN_A_STATEMENT = 500;
  private static final int TIMED = 9;
  private static final String QUESTION =
      "select shop, count(*), sum(amount), max(day) from %s where note like '%%7%%' group by shop";

  private final Cluster cluster;
  private final Howdah howdah;
  private final String folder;

  Warehouse(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
    folder = cluster.variable("HDFS_FOLDER");
  }

  void measure() throws Exception {
    try (SqlPeer spark = SqlPeer.withWarehouse(cluster)) {
      Report.table(
          "An aggregate over a table in the warehouse",
          "",
          "Howdah",
          "The same files by path",
          "Ratio",
          "Spark");
      for (int rows : List.of(100_000, 20_000_000)) {
        scan(spark, "Iceberg", rows);
        scan(spark, "Delta", rows);
      }
      onePartition(spark);
    }
  }

  private void scan(SqlPeer spark, String format, int rows) throws Exception {
    String name = (format + rows).toLowerCase(Locale.ROOT);
    String path = folder + "/ice/db/" + name;
    boolean isIceberg = format.equals("Iceberg");
    String table = isIceberg ? "ice.db." + name : "delta.`" + path + "`";
    spark.rows(
        "create table %s using %s as select id, concat('shop ', id %% 50) as shop, date '2024-01-01' + int(id %% 365) as day, cast(abs(hash(id)) %% 100000 / 100 as decimal(9,2)) as amount, hex(hash(id, 1)) as note from range(0, %d, 1, 16)"
            .formatted(table, format, rows));
    cluster.dfs("-mkdir", folder + "/" + name);
    cluster.dfs("-cp", path + (isIceberg ? "/data" : "") + "/*.parquet", folder + "/" + name);
    howdah.put("tables/" + name, "{\"path\": \"" + path + "\"}");
    howdah.put("tables/plain_" + name, "{\"path\": \"" + folder + "/" + name + "\"}");
    // The two take turns, so that neither has the warmer service.
    List<Double> own = new ArrayList<>();
    List<Double> plain = new ArrayList<>();
    for (int i = 0; i < 3 * TIMED; i++) {
      plain.add(ask(QUESTION.formatted("plain_" + name)).seconds());
      own.add(ask(QUESTION.formatted(name)).seconds());
    }
    List<String> theirs = new ArrayList<>();
    Run peer = Run.median(5, () -> spark.query(QUESTION.formatted(table), theirs));
    Report.checkEqual("Spark", theirs, howdah.answer());
    Report.row(
        String.format(Locale.ROOT, "%s, %,d rows", format, rows),
        Report.seconds(medianOfLast(own)),
        Report.seconds(medianOfLast(plain)),
        String.format(Locale.ROOT, "%.2f×", medianOfLast(own) / medianOfLast(plain)),
        Report.seconds(peer.seconds()));
  }

  private static double medianOfLast(List<Double> seconds) {
    return seconds.stream().skip(seconds.size() - TIMED).sorted().toList().get(TIMED / 2);
  }

  /**
   * Only the first partition has files. Fetching any other would fail the job, since none of them
   * lies in a granted folder.
   */
  private void onePartition(SqlPeer spark) throws Exception {
    spark.rows(
        "create external table days (v int) partitioned by (day int) stored as parquet location '"
            + folder
            + "/days'");
    for (int first = 0; first < PARTITIONS; first += PARTITIONS_IN_A_STATEMENT) {
      spark.rows(
          IntStream.range(Math.max(1, first), first + PARTITIONS_IN_A_STATEMENT)
              .mapToObj(day -> "partition (day = %d) location '/ungranted/%1$d'".formatted(day))
              .collect(joining(" ", "alter table days add ", "")));
    }
    spark.rows("insert into days partition (day = 0) select id from range(1000)");
    Report.table("A table of 10,000 partitions in the metastore", "", "Howdah", "Spark");
    Report.row(
        "Putting the table",
        Tables.median(1, () -> howdah.put("tables/hive_days", "{\"hive\": \"default.days\"}")),
        "");
    List<String> theirs = new ArrayList<>();
    Report.row(
        "A job on one partition",
        Report.seconds(
            Run.median(TIMED, () -> ask("select sum(v) from hive_days where day = 0")).seconds()),
        Report.seconds(
            Run.median(TIMED, () -> spark.query("select sum(v) from days where day = 0", theirs))
                .seconds()));
    Report.checkEqual("Spark", theirs, howdah.answer());
  }

  private Run ask(String query) throws Exception {
    return Run.of(Stream::empty, () -> howdah.submitAndFetch(Howdah.statement(query)));
  }
}
