package howdah.benchmark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** TPC-H from CSV files to rows, in Howdah, Spark and DuckDB, whose answers must agree. */
final class TpchComparison {
  private static final List<Integer> ALL = IntStream.rangeClosed(1, 22).boxed().toList();
  private static final Pattern FRACTION =
      Pattern.compile("(?<![^\\t])-?\\d+\\.\\d+(E\\d+)?(?![^\\t])");

  private final Cluster cluster;
  private final Howdah howdah;
  private final ObjectNode tables = JsonNodeFactory.instance.objectNode();

  /** Gives a query's rows, and says how long it took. */
  private interface Engine {
    double ask(int query, List<String> rows) throws Exception;
  }

  /** One engine's seconds: to load, and for each query in a first round and in a second. */
  private record Times(double load, List<Double> first, List<Double> second) {}

  TpchComparison(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
  }

  void withPeers() throws Exception {
    Tpch data = new Tpch(1);
    List<List<String>> answers = new ArrayList<>();
    Map<String, Times> times = new LinkedHashMap<>();
    times.put("Howdah", twoRounds("Howdah", upload(data), howdahOn(data, "auto"), answers));
    for (String name : List.of("spark", "duckdb")) {
      try (SqlPeer peer = new SqlPeer(name)) {
        times.put(
            name,
            twoRounds(
                name,
                load(peer, name, data),
                (query, rows) -> peer.query(data.query(query), rows).seconds(),
                answers));
      }
    }
    Report.table("TPC-H at scale 1", "", "Howdah", "Spark", "DuckDB");
    for (int query : ALL) {
      row(
          "Query " + query + ", second round",
          times.values().stream().map(each -> each.second().get(query - 1)));
    }
    row("Loading", times.values().stream().map(Times::load));
    row(
        "From files to rows: loading and the first round",
        times.values().stream().map(each -> each.load() + sum(each.first())));
    row(
        "The queries alone: the second round",
        times.values().stream().map(each -> sum(each.second())));
  }

  void onYarn() throws Exception {
    Tpch data = new Tpch(1);
    upload(data);
    Report.table("TPC-H at scale 1 with `engine: yarn`", "Query", "Time", "Applications");
    for (int query : ALL) {
      List<String> expected = new ArrayList<>();
      List<String> rows = new ArrayList<>();
      howdahOn(data, "auto").ask(query, expected);
      double seconds = howdahOn(data, "yarn").ask(query, rows);
      Report.check(rows.equals(expected), "Howdah's engines differ on query " + query);
      Report.row(query, Report.seconds(seconds), applications());
    }
  }

  /** Each query once, beside Spark, whose answers must agree. */
  void atTenTimesTheScale() throws Exception {
    Tpch data = new Tpch(10);
    upload(data);
    Report.table(
        "TPC-H at scale 10, on YARN in 512 MB heaps", "Query", "Howdah", "Applications", "Spark");
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    try (SqlPeer spark = new SqlPeer("spark")) {
      load(spark, "spark", data);
      for (int query : ALL) {
        List<String> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        ours.add(howdahOn(data, "yarn").ask(query, rows));
        theirs.add(spark.query(data.query(query), expected).seconds());
        Report.checkEqual("spark on query " + query, rounded(expected), rounded(rows));
        Report.row(
            query,
            Report.seconds(ours.get(query - 1)),
            applications(),
            Report.seconds(theirs.get(query - 1)));
      }
    }
    Report.row("All", Report.seconds(sum(ours)), "", Report.seconds(sum(theirs)));
  }

  /** Spark writes the table, and both read it from HDFS. */
  void inPlace(String format) throws Exception {
    String folder = cluster.variable("HDFS_FOLDER") + "/lineitem-" + format;
    String query = "select l_returnflag, sum(l_quantity), sum(l_extendedprice) from %s group by 1";
    String table = format + ".`" + cluster.hdfs() + folder + "`";
    List<String> theirs = new ArrayList<>();
    Run spark;
    try (SqlPeer peer = new SqlPeer("spark")) {
      peer.query(viewInSpark(new Tpch(1), TpchTable.LINE_ITEM), theirs);
      peer.query(
          "insert overwrite directory '"
              + cluster.hdfs()
              + folder
              + "' using "
              + format
              + " select * from lineitem_csv",
          theirs);
      spark = Run.median(7, () -> peer.query(query.formatted(table), theirs));
    }
    howdah.find(folder);
    Run ours =
        Run.median(
            7, () -> howdah.run("sql", "auto", "{'query': '" + query.formatted("input") + "'}"));
    Report.checkEqual("spark", theirs, howdah.answer());
    Report.table(
        "An aggregate over 3 of 16 columns of " + format + " in place", "", "Howdah", "Spark");
    row("6 million rows", Stream.of(ours.seconds(), spark.seconds()));
  }

  private int applications() throws Exception {
    return howdah.get("jobs/" + howdah.job()).get("applications").size();
  }

  private double upload(Tpch data) throws Exception {
    double seconds = 0;
    for (TpchTable<?> table : Tpch.TABLES) {
      // Some of the comments start or end with a space, which the peers keep.
      seconds += howdah.upload(data.file(table), "&trim=false").seconds();
      tables.put(table.getTableName(), howdah.dataset());
    }
    return seconds;
  }

  private Engine howdahOn(Tpch data, String engine) {
    return (query, rows) -> {
      ObjectNode params = JsonNodeFactory.instance.objectNode().put("query", data.query(query));
      params.putObject("tables");
      tables.forEachEntry(
          (name, id) -> {
            if (Pattern.compile("\\b" + name + "\\b")
                .matcher(params.get("query").asText())
                .find()) {
              params.withObjectProperty("tables").set(name, id);
            }
          });
      double seconds = howdah.runStatement(engine, params).seconds();
      rows.clear();
      rows.addAll(howdah.answer());
      return seconds;
    };
  }

  /** Each peer makes Parquet files of them on the local disk. */
  private static double load(SqlPeer peer, String name, Tpch data) throws Exception {
    List<String> statements = new ArrayList<>();
    for (TpchTable<?> table : Tpch.TABLES) {
      String own = table.getTableName();
      if (name.equals("spark")) {
        statements.add(viewInSpark(data, table));
        statements.add("create table %s using parquet as select * from %<s_csv".formatted(own));
      } else {
        Path parquet = Cluster.FOLDER.resolve(own + ".parquet");
        statements.add("copy (%s) to '%s'".formatted(readInDuckDb(data, table), parquet));
        statements.add("create view %s as from '%s'".formatted(own, parquet));
      }
    }
    peer.query("select 1", new ArrayList<>());
    double seconds = 0;
    for (String statement : statements) {
      seconds += peer.query(statement, new ArrayList<>()).seconds();
    }
    return seconds;
  }

  private static String viewInSpark(Tpch data, TpchTable<?> table) throws Exception {
    return "create temporary view %s_csv (%s) using csv options (header true, sep '|', path '%s')"
        .formatted(table.getTableName(), Tpch.columns(table), data.file(table).toUri());
  }

  private static String readInDuckDb(Tpch data, TpchTable<?> table) throws Exception {
    return "from read_csv('%s', header = true, delim = '|', columns = {%s})"
        .formatted(
            data.file(table),
            Tpch.columns(table).replaceAll("(\\w+_\\w+) (\\w+(\\(.*?\\))?)", "$1: '$2'"));
  }

  /** The first engine's answers fill the list, and the others' are held to them. */
  private static Times twoRounds(
      String name, double load, Engine engine, List<List<String>> answers) throws Exception {
    Times times = new Times(load, new ArrayList<>(), new ArrayList<>());
    for (List<Double> round : List.of(times.first(), times.second())) {
      for (int query : ALL) {
        List<String> rows = new ArrayList<>();
        round.add(engine.ask(query, rows));
        if (answers.size() < query) {
          answers.add(rounded(rows));
        }
        Report.checkEqual(name + " on query " + query, rounded(rows), answers.get(query - 1));
      }
    }
    return times;
  }

  /** The engines give quotients to different numbers of places, all of them at least six. */
  private static List<String> rounded(List<String> rows) {
    return rows.stream()
        .map(
            row ->
                FRACTION
                    .matcher(row)
                    .replaceAll(
                        number ->
                            new BigDecimal(number.group())
                                .setScale(4, RoundingMode.HALF_UP)
                                .toPlainString()))
        .toList();
  }

  private static double sum(List<Double> seconds) {
    return seconds.stream().mapToDouble(Double::doubleValue).sum();
  }

  private static void row(String title, Stream<Double> seconds) {
    Report.row(Stream.concat(Stream.of(title), seconds.map(Report::seconds)).toArray());
  }
}
