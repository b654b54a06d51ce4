package howdah.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.commons.lang3.Strings;

/**
 * A table of Iceberg or Delta Lake that Spark changes at random. After each change, Howdah must
 * read what Spark reads.
 */
final class LakeHistory {
  private static final int CHANGES = 14;
  private static final int ROWS_IN_A_CHANGE = 300;

  /** Each kind of table, as the end of its {@code create table}. */
  private static final List<String> KINDS =
      List.of(
          "iceberg tblproperties ('format-version' = '1')",
          "iceberg partitioned by (shop) tblproperties ('format-version' = '2', 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read')",
          "iceberg partitioned by (days(ts)) tblproperties ('format-version' = '3', 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read')",
          "iceberg tblproperties ('format-version' = '2', 'write.format.default' = 'orc', 'write.delete.mode' = 'merge-on-read')",
          "delta partitioned by (shop) tblproperties ('delta.columnMapping.mode' = 'name', 'delta.enableTypeWidening' = 'true', 'delta.checkpointInterval' = '3')",
          "delta tblproperties ('delta.columnMapping.mode' = 'id', 'delta.enableTypeWidening' = 'true', 'delta.enableDeletionVectors' = 'true', 'delta.checkpointPolicy' = 'v2', 'delta.checkpointInterval' = '4')");

  /** A type, a value of it made from {@code id}, and the type that it can be widened to, if any. */
  private record Kind(String type, String value, String wider) {}

  private static final List<Kind> TYPES =
      List.of(
          new Kind("int", "id * 7 - 900", "bigint"),
          new Kind("decimal(7,2)", "id / 4", "decimal(20,2)"),
          new Kind("float", "id / 8", "double"),
          new Kind("string", "concat('é ', id % 50)", ""),
          new Kind(
              "date", "if(id % 5 = 0, date '0001-01-01', date '1969-12-01' + int(id % 90))", ""),
          new Kind("boolean", "id % 3 = 0", ""),
          new Kind("array<int>", "array(int(id), null)", ""));

  private final SqlPeer spark;
  private final Howdah howdah;
  private final SplittableRandom random;
  private final boolean isIceberg;
  private final String name;
  private final String path;
  private final String table;

  /** The columns besides {@code id}, {@code shop} and {@code ts}. */
  private final Map<String, Kind> columns = new LinkedHashMap<>();

  private final List<String> statements = new ArrayList<>();
  private int nextId;
  private boolean hasBuckets;

  private LakeHistory(Cluster cluster, SqlPeer spark, Howdah howdah, String kind, long seed) {
    this.spark = spark;
    this.howdah = howdah;
    random = new SplittableRandom(seed);
    isIceberg = kind.startsWith("iceberg");
    name = "lake" + seed;
    path = cluster.variable("HDFS_FOLDER") + "/ice/db/" + name;
    table = isIceberg ? "ice.db." + name : "delta.`" + path + "`";
  }

  static void compareAll(Cluster cluster, Howdah howdah) throws Exception {
    long seed = 100 * Long.getLong("seed", 1);
    try (SqlPeer spark = SqlPeer.withWarehouse(cluster)) {
      for (String kind : KINDS) {
        new LakeHistory(cluster, spark, howdah, kind, seed++).play(kind);
      }
    }
    System.out.printf(
        "Howdah and Spark agree after each of %d random changes to each of %d tables of Iceberg and Delta Lake.%n",
        CHANGES, KINDS.size());
  }

  private void play(String kind) throws Exception {
    columns.put("a", TYPES.get(0));
    columns.put("b", TYPES.get(1));
    columns.put("c", TYPES.get(2));
    columns.put("d", TYPES.get(4));
    run(
        "create table %s (id int, shop string, ts timestamp, a int, b decimal(7,2), c float, d date) using "
            + kind);
    run("insert into %s " + newRows());
    howdah.put("tables/" + name, "{\"path\": \"" + path + "\"}");
    for (int i = 0; i < CHANGES; i++) {
      change();
      compare("true");
      compare(
          pick(
              List.of(
                  "shop = 'a b'",
                  "shop is null",
                  "id > " + random.nextInt(nextId),
                  "ts >= timestamp '2024-01-02 00:00:00'",
                  pick(List.copyOf(columns.keySet())) + " is null")));
    }
  }

  private void change() throws Exception {
    String column = pick(List.copyOf(columns.keySet()));
    Kind kind = requireNonNull(columns.get(column));
    String fresh = "c" + statements.size();
    String some = "id % " + (2 + random.nextInt(9)) + " = 1";
    switch (random.nextInt(11)) {
      case 0 -> run("insert overwrite %s " + newRows());
      case 1, 2 -> run("delete from %s where " + some);
      case 3 ->
          run(
              "update %s set "
                  + column
                  + " = cast("
                  + kind.value()
                  + " as "
                  + kind.type()
                  + "), shop = 'moved' where "
                  + some);
      case 4 -> {
        Kind added = pick(TYPES);
        run("alter table %s add column " + fresh + " " + added.type());
        columns.put(fresh, added);
      }
      case 5 -> {
        run("alter table %s rename column " + column + " to " + fresh);
        columns.put(fresh, requireNonNull(columns.remove(column)));
      }
      case 6 -> {
        if (!kind.wider().isEmpty()) {
          run("alter table %s alter column " + column + " type " + kind.wider());
          columns.put(column, new Kind(kind.wider(), kind.value(), ""));
        }
      }
      case 7 -> { // The new column must not get the values of the old one.
        run("alter table %s drop column " + column);
        run("alter table %s add column " + column + " " + kind.type());
      }
      case 8 -> {
        run(
            !isIceberg
                ? "optimize %s"
                : "alter table %s "
                    + (hasBuckets ? "drop" : "add")
                    + " partition field bucket(3, id)");
        hasBuckets = !hasBuckets;
      }
      default -> {}
    }
    if (random.nextBoolean()) {
      run("insert into %s " + newRows());
    }
  }

  private String newRows() {
    nextId += ROWS_IN_A_CHANGE;
    return "(id, shop, ts, "
        + String.join(", ", columns.keySet())
        + ") select int(id), element_at(array('a b', 'c/d%', null), int(id % 3) + 1), timestamp '2024-01-01 00:00:00' + make_interval(0, 0, 0, 0, int(id % 60)), "
        + columns.values().stream()
            .map(kind -> "cast(if(id % 11 = 0, null, " + kind.value() + ") as " + kind.type() + ")")
            .collect(joining(", "))
        + " from range("
        + (nextId - ROWS_IN_A_CHANGE)
        + ", "
        + nextId
        + ")";
  }

  private void run(String statement) throws Exception {
    statements.add(Strings.CS.replaceOnce(statement, "%s", table));
    spark.rows(statements.get(statements.size() - 1));
  }

  private void compare(String condition) throws Exception {
    String query = "select id, shop, date_format(ts, 'yyyy-MM-dd HH:mm:ss'), ";
    String theirColumns =
        columns.entrySet().stream()
            .map(
                column ->
                    column.getValue().type().startsWith("array")
                        ? "to_json(" + column.getKey() + ")"
                        : column.getKey())
            .collect(joining(", "));
    List<String> theirs =
        spark.rows(query + theirColumns + " from " + table + " where " + condition).stream()
            .map(row -> row.replaceAll("(?<![^\t])null(?![^\t])", ""))
            .toList();
    howdah.submitAndFetch(
        Howdah.statement(
            query + String.join(", ", columns.keySet()) + " from " + name + " where " + condition));
    List<String> ours = howdah.answer();
    if (!theirs.isEmpty() || !ours.isEmpty()) {
      Report.checkEqual(
          "Spark, where " + condition + ", after\n" + String.join("\n", statements), theirs, ours);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
