package howdah.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Spark or DuckDB, warm in a process of its own, on two threads. */
final class SqlPeer implements AutoCloseable {
  private static final String END = "\0";
  private static final List<String> OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "sun.nio.ch",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private final Process process;
  private final BufferedReader answers;

  /** The engine is {@code spark} or {@code duckdb}. */
  SqlPeer(String engine) throws IOException {
    this(engine, System.getProperty("java.class.path"), Map.of());
  }

  /**
   * A Spark on the sandbox's HDFS and metastore that has Delta Lake, and Iceberg as the catalog
   * {@code ice}.
   */
  static SqlPeer withWarehouse(Cluster cluster) throws IOException {
    return new SqlPeer(
        "spark",
        "benchmark/target/classes:benchmark/target/warehouse/lib/*:"
            + cluster.variable("HADOOP_CONF_DIR"),
        Map.of(
            "spark.sql.extensions",
            "io.delta.sql.DeltaSparkSessionExtension,org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "spark.sql.catalog.spark_catalog",
            "org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.sql.catalog.ice",
            "org.apache.iceberg.spark.SparkCatalog",
            "spark.sql.catalog.ice.type",
            "hadoop",
            "spark.sql.catalog.ice.warehouse",
            cluster.variable("HDFS_FOLDER") + "/ice",
            "spark.sql.parquet.datetimeRebaseModeInWrite",
            "CORRECTED",
            "spark.sql.datetime.java8API.enabled",
            "true",
            "spark.sql.catalogImplementation",
            "hive",
            "spark.hadoop.hive.metastore.uris",
            cluster.variable("HOWDAH_HIVE_METASTORE"),
            "spark.databricks.delta.snapshotPartitions",
            "1"));
  }

  private SqlPeer(String engine, String classPath, Map<String, String> settings)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(Cluster.JAVA, "-Xmx2g", "-cp", classPath));
    settings.forEach((name, value) -> command.add("-D" + name + "=" + value));
    command.addAll(OPENS);
    command.addAll(List.of(SqlPeer.class.getName(), engine));
    process =
        new ProcessBuilder(command)
            .redirectError(
                ProcessBuilder.Redirect.appendTo(Cluster.FOLDER.resolve("logs/peers.log").toFile()))
            .start();
    answers = process.inputReader(UTF_8);
  }

  List<String> rows(String sql) throws Exception {
    List<String> rows = new ArrayList<>();
    query(sql, rows);
    return rows;
  }

  /** Times a query until its rows are in the peer's memory, and then puts them in the list. */
  Run query(String sql, List<String> rows) throws Exception {
    Run run =
        Run.of(
            () -> Stream.of(process.toHandle()),
            () -> {
              process.getOutputStream().write((sql.replace('\n', ' ') + "\n").getBytes(UTF_8));
              process.getOutputStream().flush();
              Report.check(
                  END.equals(answers.readLine()),
                  "a peer failed: see " + Cluster.FOLDER.resolve("logs/peers.log"));
            });
    rows.clear();
    answers.lines().takeWhile(line -> !line.equals(END)).forEach(rows::add);
    return run;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, UTF_8);
    System.setOut(System.err);
    Engine engine = arguments[0].equals("spark") ? spark() : duckDb();
    BufferedReader queries = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String sql = queries.readLine(); sql != null; sql = queries.readLine()) {
      Stream<String> rows = engine.rows(sql);
      out.println(END);
      out.flush();
      rows.forEach(out::println);
      out.println(END);
      out.flush();
    }
    System.exit(0);
  }

  private interface Engine {
    Stream<String> rows(String sql) throws SQLException;
  }

  private static Engine spark() {
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "WARN")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.warehouse.dir", Cluster.FOLDER.resolve("spark").toString())
            .getOrCreate();
    return sql -> spark.sql(sql).collectAsList().stream().map(row -> row.mkString("\t"));
  }

  private static Engine duckDb() throws SQLException {
    Statement statement = DriverManager.getConnection("jdbc:duckdb:").createStatement();
    statement.execute("set threads = 2");
    return sql -> {
      List<String> rows = new ArrayList<>();
      if (!statement.execute(sql)) {
        return rows.stream();
      }
      try (ResultSet result = statement.getResultSet()) {
        for (int width = result.getMetaData().getColumnCount(); result.next(); ) {
          StringJoiner row = new StringJoiner("\t");
          for (int i = 1; i <= width; i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
      return rows.stream();
    };
  }
}
