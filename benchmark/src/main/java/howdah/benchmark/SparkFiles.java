package howdah.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/**
 * Checks that Howdah reads what Spark writes as Spark does, and that Spark reads what it publishes.
 */
final class SparkFiles {
  private static final String ROWS =
      """
      select id, cast(id % 200 - 100 as tinyint) tiny, nullif(id % 3, 0) = 1 flag, cast(id / 8 as float) ratio,
        cast(id * 0.01 as decimal(9, 2)) cents, cast(id * -1234567890123.0000000001 as decimal(30, 10)) wide,
        date_add(date '1969-12-01', cast(id as int)) day, timestamp_micros(id * 1000000007) moment,
        case when id % 5 > 0 then concat('Köln ', id % 7) end word, named_struct('n', id % 9, 'tags', array('a', null)) who,
        case when id % 4 > 0 then array(named_struct('k', id)) end items, map('m', id) lookup, id % 3 part
      from range(0, 30000, 1, 2)""";

  private static final String PLAIN =
      "id, tiny, flag, cast(ratio as string), cast(cents as string), cast(wide as string), day";

  /** How Howdah's text export spells a timestamp, which has no zeros at the end of its fraction. */
  private static final String MOMENT =
      "regexp_replace(date_format(moment, \"yyyy-MM-dd'T'HH:mm:ss.SSSSSS\"), '[.]0*$|(?<=[.][0-9]{0,6})0+$', '')";

  private static final int RANDOM_TABLES = 5;

  private final Cluster cluster;
  private final Howdah howdah;
  private final String folder;
  private final List<String> rows = new ArrayList<>();

  SparkFiles(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
    folder = cluster.variable("HDFS_FOLDER") + "/spark";
  }

  void compare() throws Exception {
    try (SqlPeer spark = new SqlPeer("spark")) {
      for (String codec : List.of("snappy", "zstd", "gzip", "lz4", "lz4_raw")) {
        readBoth(spark, "parquet", codec, "");
      }
      readBoth(spark, "parquet", "none", ", 'parquet.writer.version' 'v2'");
      spark.query("set spark.sql.parquet.writeLegacyFormat = true", rows);
      readBoth(spark, "parquet", "snappy", ", 'parquet.block.size' '65536'");
      for (String codec : List.of("snappy", "zstd", "zlib", "lz4")) {
        readBoth(spark, "orc", codec, "");
      }
      List<String> ours = howdah.answer();
      howdah.publish(folder + "/parquet", "parquet");
      checkRead(
          spark,
          "parquet.`" + cluster.hdfs() + folder + "/parquet`",
          "",
          "`who.n`, `who.tags`, items, lookup",
          ours);
      howdah.publish(folder + "/csv", "csv");
      spark.query(
          "create temporary view published using csv options (header true, escape '\"', path '"
              + cluster.hdfs()
              + folder
              + "/csv')",
          rows);
      spark.query("select * from published", rows);
      Report.checkEqual("Spark, on a published CSV", withoutNulls(rows), ours);
      for (int seed = 1; seed <= RANDOM_TABLES; seed++) {
        new RandomDays(new Random(seed), howdah, folder + "/days-" + seed).check(spark, cluster);
      }
    }
    System.out.println(
        "\nHowdah and Spark read the same rows from 11 kinds of Spark's files, from 2 of Howdah's, and from "
            + RANDOM_TABLES
            + " tables of random days.");
  }

  private void readBoth(SqlPeer spark, String format, String codec, String options)
      throws Exception {
    String name = "t" + UUID.randomUUID().toString().replace("-", "");
    spark.query(
        "create table %s using %s options (compression '%s'%s) partitioned by (part) location '%s' as %s"
            .formatted(name, format, codec, options, cluster.hdfs() + folder + "/" + name, ROWS),
        rows);
    howdah.find(folder + "/" + name);
    howdah.submitAndFetch("select", "auto", "{}");
    checkRead(
        spark,
        name,
        format,
        "who.n, to_json(who.tags), to_json(items), to_json(lookup)",
        howdah.answer());
  }

  private void checkRead(
      SqlPeer spark, String table, String sparksFormat, String nested, List<String> ours)
      throws Exception {
    // Spark's Parquet has an instant, and its ORC, which Howdah publishes, a timestamp with no
    // zone.
    String moment = sparksFormat.equals("parquet") ? "concat(" + MOMENT + ", 'Z')" : MOMENT;
    spark.query(
        "select %s, %s, word, %s, part from %s".formatted(PLAIN, moment, nested, table), rows);
    Report.checkEqual("Spark, on " + table, withoutNulls(rows), ours);
  }

  private static List<String> withoutNulls(List<String> rows) {
    return rows.stream().map(row -> row.replaceAll("(?<=\t)null(?=\t)", "")).toList();
  }
}
