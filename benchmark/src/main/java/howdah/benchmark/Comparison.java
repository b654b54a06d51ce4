package howdah.benchmark;

import howdah.benchmark.plain.StoreTotals;
import howdah.benchmark.plain.TopSales;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Puts one question to Howdah and to each peer, checks that the answers agree, and prints the
 * times.
 */
final class Comparison {
  private static final String PLAIN_JOBS = "benchmark/target/plain-jobs.jar";
  private static final String SALES_COLUMNS =
      "id bigint, day date, store string, product string, quantity int, amount decimal(9, 2)";

  /** The SQL reads from {@code %s}; the MapReduce program takes an input and an output. */
  record Question(
      String title,
      String type,
      String params,
      String programName,
      String jar,
      String program,
      String sparkSql,
      String duckDbSql) {
    static Question words(String title) {
      return new Question(
          title,
          "word-count",
          "{}",
          "Apache's WordCount on YARN",
          "benchmark/target/lib/hadoop-mapreduce-examples-3.3.6.jar",
          "org.apache.hadoop.examples.WordCount",
          "select word, count(*) n from (select explode(split(value, ' ')) word from %s) group by word order by n desc, word",
          "select word, count(*) n from (select unnest(string_split(line, ' ')) word from %s) group by word order by n desc, word");
    }

    static Question top(String title) {
      String sql =
          "select * from (select store, row_number() over (partition by store order by amount desc, id) r, id, amount from %s) where r <= 5 order by store, r";
      return new Question(
          title,
          "top-n",
          "{'groupBy': ['store'], 'orderBy': ['amount desc'], 'columns': ['id', 'amount']}",
          "A plain MapReduce job on YARN",
          PLAIN_JOBS,
          TopSales.class.getName(),
          sql,
          sql);
    }

    static Question totals(String title) {
      String sql =
          "select store, count(*), sum(amount), max(quantity) from %s group by store order by store";
      return new Question(
          title,
          "aggregate",
          "{'groupBy': ['store'], 'measures': ['count(*)', 'sum(amount)', 'max(quantity)']}",
          "A plain MapReduce job on YARN",
          PLAIN_JOBS,
          StoreTotals.class.getName(),
          sql,
          sql);
    }
  }

  private final Cluster cluster;
  private final Howdah howdah;
  private final Path file;
  private final String inHdfs;
  private final boolean small;
  private final Run put;
  private final Run upload;

  /** Gives the file to HDFS and to Howdah. */
  Comparison(Cluster cluster, Howdah howdah, Path file) throws Exception {
    this.cluster = cluster;
    this.howdah = howdah;
    this.file = file;
    inHdfs = "/" + file.getFileName();
    small = Files.size(file) < 16 * Data.MIB;
    put =
        Run.median(
            3,
            () -> Run.of(Stream::empty, () -> cluster.dfs("-put", "-f", file.toString(), inHdfs)));
    upload = Run.median(3, () -> howdah.upload(file));
    System.out.printf(
        "%nUpload of %s until READY: %s, or %s the %s of `hdfs dfs -put`.%n",
        file.getFileName(),
        Report.seconds(upload.seconds()),
        Report.times(upload.seconds() / put.seconds()),
        Report.seconds(put.seconds()));
  }

  /** Ratios are to the first engine. */
  void ask(Question question, String... engines) throws Exception {
    Report.table(question.title(), "", "Time", "Peak memory", "Times Howdah's", "With upload");
    List<Run> ours = new ArrayList<>();
    List<String> answer = new ArrayList<>();
    for (String engine : engines) {
      boolean warm = small && engine.equals("auto");
      for (int i = 0; warm && i < 10; i++) {
        howdah.submitAndFetch(question.type(), engine, question.params());
      }
      ours.add(
          Run.median(warm ? 15 : 3, () -> howdah.run(question.type(), engine, question.params())));
      if (answer.isEmpty()) {
        answer.addAll(howdah.answer());
      }
      Report.check(howdah.answer().equals(answer), "Howdah's engines differ");
      print("Howdah, `" + engine + "`", ours.get(ours.size() - 1), upload, ours.get(0));
    }
    print(question.programName(), mapReduce(question, answer), put, ours.get(0));
    print(
        "Spark SQL, warm",
        sql("spark", question.sparkSql().formatted("input"), answer),
        put,
        ours.get(0));
    print(
        "DuckDB, from a local file",
        sql("duckdb", question.duckDbSql().formatted(duckDbSource()), answer),
        new Run(0, 0),
        ours.get(0));
    if (small) {
      // This shows how much of the first row is the JVMs still compiling.
      for (int i = 0; i < 200; i++) {
        howdah.submitAndFetch(question.type(), engines[0], question.params());
      }
      Run warm = Run.median(15, () -> howdah.run(question.type(), engines[0], question.params()));
      print("Howdah, `" + engines[0] + "`, 200 jobs later", warm, upload, ours.get(0));
    }
  }

  private void print(String name, Run run, Run loading, Run ours) {
    Report.row(
        name,
        Report.seconds(run.seconds()),
        Report.memory(run),
        Report.times(run.seconds() / ours.seconds()),
        Report.times((run.seconds() + loading.seconds()) / (ours.seconds() + upload.seconds())));
  }

  private Run mapReduce(Question question, List<String> answer) throws Exception {
    return Run.median(
        small ? 3 : 1,
        () -> {
          String output = "/out-" + UUID.randomUUID();
          cluster.awaitIdle();
          Run run =
              Run.of(
                  cluster::containers,
                  () -> cluster.hadoop(question.jar(), question.program(), inHdfs, output));
          Report.checkEqual(
              question.programName(),
              cluster.dfs("-cat", output + "/part-*").lines().toList(),
              answer);
          return run;
        });
  }

  private Run sql(String engine, String sql, List<String> answer) throws Exception {
    cluster.awaitIdle();
    List<String> rows = new ArrayList<>();
    try (SqlPeer peer = new SqlPeer(engine)) {
      if (engine.equals("spark")) {
        String form =
            isTable()
                ? "(" + SALES_COLUMNS + ") using csv options (header true, "
                : "using text options (";
        peer.query(
            "create temporary view input " + form + "path '" + cluster.hdfs() + inHdfs + "')",
            rows);
      }
      Run.median(small ? 10 : 1, () -> peer.query(sql, rows));
      Run run = Run.median(small ? 15 : 1, () -> peer.query(sql, rows));
      Report.checkEqual(engine, rows, answer);
      return run;
    }
  }

  private boolean isTable() {
    return inHdfs.endsWith(".csv");
  }

  private String duckDbSource() {
    String options =
        isTable()
            ? "types = {'amount': 'decimal(9, 2)'}"
            : "header = false, delim = '|', columns = {'line': 'varchar'}";
    return "read_csv('" + file.toString().replace("'", "''") + "', " + options + ")";
  }
}
