package howdah.benchmark;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Many kinds of work on a wide table of events, beside Spark and DuckDB on Parquet of their own.
 */
final class WideComparison {
  private static final Map<String, String> QUESTIONS = new LinkedHashMap<>();
  private static final String SORTED =
      "select visit, id, day, amount, url from events order by visit, id";

  static {
    QUESTIONS.put(
        "`like` in long strings", "select count(*) from events where note like '%refund%urgent%'");
    QUESTIONS.put(
        "Functions of long strings",
        "select sum(length(replace(upper(note), 'THE', ''))) from events");
    QUESTIONS.put(
        "`regexp_extract`",
        "select regexp_extract(url, '/([a-z]+)/item/[0-9]+', 1), count(*) from events group by 1");
    QUESTIONS.put(
        "`regexp_like`",
        "select count(*) from events where regexp_like(note, 'broken (parcel|invoice)')");
    QUESTIONS.put(
        "JSON",
        "select json_extract(payload, '$.plan'), sum(cast(json_extract(payload, '$.cart.items') as integer)) from events group by 1");
    QUESTIONS.put(
        "A group for most rows",
        "select count(*), max(n), max(s) from (select visit, count(*) n, sum(amount) s from events group by visit) g");
    QUESTIONS.put(
        "Distinct counts",
        "select country, count(distinct visitor), count(distinct visit) from events group by 1");
    QUESTIONS.put("Medians", "select kind, median(m9), median(m5) from events group by 1");
    QUESTIONS.put(
        "Windows",
        "select max(total), sum(gap) from (select sum(amount) over (partition by visitor order by id) total, id - lag(id) over (partition by visitor order by id) gap from events) w");
    QUESTIONS.put(
        "The top 100 rows", "select id, url, note from events order by m10 desc, id limit 100");
    QUESTIONS.put(
        "The top 3 of each group",
        "select count(*), sum(id) from (select id, row_number() over (partition by m7 order by m10 desc, id) r from events) t where r <= 3");
    QUESTIONS.put(
        "A join with itself",
        "select count(*), sum(b.amount) from events a join events b on a.visit = b.visit where a.kind = 'buy'");
    QUESTIONS.put(
        "A rollup",
        "select count(*), sum(n), max(s) from (select count(*) n, sum(amount) s from events group by rollup (country, kind, day)) g");
    QUESTIONS.put(
        "A cube with distinct counts",
        "select count(*), sum(n) from (select count(distinct m7) n from events group by cube (country, kind)) g");
    QUESTIONS.put(
        "`unnest` of a text's parts",
        "select count(*), max(n) from (select part, count(*) n from events, unnest(string_to_array(url, '/')) t(part) group by part) g");
    QUESTIONS.put(
        "`string_agg`",
        "select count(*), max(path), sum(length(path)) from (select string_agg(kind, '>' order by id) path from events group by visitor) g");
  }

  private final Cluster cluster;
  private final Howdah howdah;
  private final Path files;

  /** For each kind of work, each engine's seconds. */
  private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

  private final Map<String, List<String>> answers = new HashMap<>();

  WideComparison(Cluster cluster, Howdah howdah) throws IOException {
    this.cluster = cluster;
    this.howdah = howdah;
    files = Files.createDirectories(Cluster.FOLDER.resolve("wide"));
  }

  void compare(long rows) throws Exception {
    Path csv = Data.events(rows);
    int times = rows < 100_000 ? 7 : 3;
    inHowdah(csv, rows, times);
    for (String name : List.of("spark", "duckdb")) {
      try (SqlPeer peer = new SqlPeer(name)) {
        inPeer(peer, name.equals("spark"), csv, rows, times);
      }
    }
    Report.table(
        rows + " events, " + Files.size(csv) / Data.MIB + " MiB of CSV",
        "",
        "Howdah",
        "Spark",
        "DuckDB",
        "Spark's over Howdah's");
    seconds.forEach(
        (title, each) ->
            Report.row(
                title,
                Report.seconds(each.get(0)),
                Report.seconds(each.get(1)),
                Report.seconds(each.get(2)),
                Report.times(each.get(1) / each.get(0))));
  }

  private void time(String title, int times, Callable<Run> work) throws Exception {
    seconds.computeIfAbsent(title, any -> new ArrayList<>()).add(Run.median(times, work).seconds());
  }

  private void inHowdah(Path csv, long rows, int times) throws Exception {
    time("Loading", 1, () -> howdah.upload(csv));
    for (Map.Entry<String, String> question : QUESTIONS.entrySet()) {
      time(question.getKey(), times, () -> ask(question.getValue()));
      answers.put(question.getKey(), howdah.answer());
    }
    time("A full sort", times, () -> ask(SORTED));
    for (String format : List.of("csv", "ndjson", "parquet")) {
      time(
          "Exporting that as " + format,
          times,
          () ->
              Run.of(
                  Stream::empty,
                  () -> howdah.download("jobs/" + howdah.job() + "/results?format=" + format)));
    }
    String deep = howdah.pageOfDatasetAt(rows / 4);
    time(
        "A page deep in the table",
        times,
        () -> Run.of(Stream::empty, () -> howdah.download(deep)));
    time(
        "Publishing all as Parquet",
        1,
        () ->
            Run.of(
                Stream::empty,
                () ->
                    howdah.publish(
                        cluster.variable("HDFS_FOLDER") + "/events-" + rows, "parquet")));
  }

  private Run ask(String statement) throws Exception {
    ObjectNode params = JsonNodeFactory.instance.objectNode().put("query", statement);
    params.putObject("tables").put("events", howdah.dataset());
    return howdah.runStatement("auto", params);
  }

  /** A peer writes its files to the local disk. */
  private void inPeer(SqlPeer peer, boolean isSpark, Path csv, long rows, int times)
      throws Exception {
    List<String> found = new ArrayList<>();
    BiFunction<String, String, String> writing =
        (query, name) -> {
          String format = name.substring(name.indexOf('.') + 1).replace("ndjson", "json");
          Path file = files.resolve((isSpark ? "spark-" : "duckdb-") + name);
          return (isSpark
                  ? "insert overwrite directory '%2$s' using %3$s %1$s"
                  : "copy (%s) to '%s' (format %s)")
              .formatted(query, isSpark ? file.toUri() : file, format);
        };
    peer.query(
        isSpark
            ? "create temporary view source (%s) using csv options (header true, escape '\"', path '%s')"
                .formatted(Data.EVENT_COLUMNS, csv.toUri())
            : "create view source as from read_csv('%s', types = {'amount': 'decimal(9, 2)'})"
                .formatted(csv),
        found);
    time(
        "Loading",
        1,
        () -> peer.query(writing.apply("select * from source", "events.parquet"), found));
    peer.query(
        "create temporary view events as select * from " + parquet(isSpark, "events.parquet"),
        found);
    for (Map.Entry<String, String> question : QUESTIONS.entrySet()) {
      String own =
          isSpark
              ? question
                  .getValue()
                  .replace("json_extract", "get_json_object")
                  .replace("unnest(string_to_array", "lateral explode(split")
                  .replaceAll(
                      "string_agg\\((.*?) (order by .*?)\\)", "string_agg($1) within group ($2)")
              : question
                  .getValue()
                  .replace("json_extract", "json_extract_string")
                  .replace("regexp_like", "regexp_matches");
      time(question.getKey(), times, () -> peer.query(own, found));
      Report.checkEqual(
          "a peer on " + question.getKey(), found, requireNonNull(answers.get(question.getKey())));
    }
    time("A full sort", times, () -> peer.query(writing.apply(SORTED, "sorted.parquet"), found));
    for (String format : List.of("csv", "ndjson", "parquet")) {
      time(
          "Exporting that as " + format,
          times,
          () ->
              peer.query(
                  writing.apply(
                      "select * from " + parquet(isSpark, "sorted.parquet"), "export." + format),
                  found));
    }
    time(
        "A page deep in the table",
        times,
        () -> peer.query("select * from events limit 100 offset " + rows / 4, found));
    time(
        "Publishing all as Parquet",
        1,
        () -> peer.query(writing.apply("select * from events", "published.parquet"), found));
  }

  private String parquet(boolean isSpark, String name) {
    return isSpark
        ? "parquet.`" + files.resolve("spark-" + name).toUri() + "`"
        : "'" + files.resolve("duckdb-" + name) + "'";
  }
}
