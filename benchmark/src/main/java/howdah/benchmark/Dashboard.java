package howdah.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** A small saved query with new parameters in every call, beside PostgreSQL on the same rows. */
final class Dashboard {
  private static final int ROWS = 20_000;
  private static final int CLIENTS = 16;
  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
  private static final String QUERY =
      "select shop, count(*) as sales, sum(amount) as total from till where day >= :since and amount > :least group by shop order by total desc, shop limit 10";
  private static final String RUNAWAY =
      "select count(*) from till a, till b, till c where a.amount + b.amount + c.amount < -%d";

  private final Cluster cluster;
  private final Howdah howdah;

  /** Gives each call parameters of its own, so that none is reused. */
  private final AtomicInteger calls = new AtomicInteger();

  private record Values(LocalDate since, BigDecimal least) {}

  /** How long each of some calls took, in order of that. */
  private record Times(List<Double> millis, double seconds) {
    double percentile(double fraction) {
      return millis.get((int) (fraction * millis.size()));
    }

    double median() {
      return percentile(0.5);
    }

    double rate() {
      return millis.size() / seconds;
    }
  }

  Dashboard(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
  }

  /** Its first two rows are of a new service only if it is the first part that is run. */
  void compare() throws Exception {
    String rows = prepare();
    Report.table(
        "A saved query on 20,000 rows, in one call",
        "Calls",
        "Median",
        "p99",
        "Calls a second",
        "Median to PostgreSQL's",
        "Rate to PostgreSQL's");
    Times first = time(1, 1, () -> call(3600));
    Times early = time(1, 200, () -> call(3600));
    time(CLIENTS, 20_000, () -> call(3600));
    try (Connection connection = cluster.database();
        Statement statement = connection.createStatement()) {
      statement.execute(
          "create temporary table till (day date, shop text, product text, quantity integer, amount numeric)");
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("copy till from stdin (format csv, header)", new StringReader(rows));
      statement.execute("vacuum analyze till");
      try (PreparedStatement query = connection.prepareStatement(QUERY.replaceAll(":\\w+", "?"))) {
        Values values = next();
        Report.checkEqual(
            "PostgreSQL",
            ask(query, values),
            howdah.postForText("jobs/run?format=text", request(values, 3600)).lines().toList());
        time(1, 500, () -> ask(query, next()));
        Times peer = time(1, 2000, () -> ask(query, next()));
        row("PostgreSQL, one connection", peer, peer);
        row("A new service's first", first, peer);
        row("Its next 200", early, peer);
        String names = namesInHdfs();
        row("Warm, one client", time(1, 2000, () -> call(3600)), peer);
        row("Warm, 16 clients", time(CLIENTS, 8000, () -> call(3600)), peer);
        Report.check(names.equals(namesInHdfs()), "small calls have left files in HDFS");
        row("One client, beside two runaway statements", besideRunaways(), peer);
      }
    }
    System.out.println("\nThe 10,000 warm calls left nothing in HDFS.");
  }

  void withExpiry() throws Exception {
    prepare();
    Report.table(
        "100,000 calls by four clients, whose jobs expire after 10 s",
        "Calls",
        "Median",
        "Jobs kept",
        "The service's heap, collected",
        "Its threads",
        "The workers' memory",
        "PostgreSQL's size");
    for (int done = 10_000; done <= 100_000; done += 10_000) {
      Times times = time(4, 10_000, () -> call(10));
      try (Connection connection = cluster.database();
          Statement statement = connection.createStatement();
          ResultSet sizes =
              statement.executeQuery(
                  "select count(*), pg_database_size(current_database()) >> 20 from job")) {
        sizes.next();
        Report.row(
            done,
            millis(times.median()),
            sizes.getLong(1),
            collectedHeapMib() + " MiB",
            (long) howdah.metric("jvm_threads_live_threads"),
            Report.memory(Run.of(() -> cluster.processes("howdah.task.worker."), () -> {})),
            sizes.getLong(2) + " MiB");
      }
    }
  }

  private long collectedHeapMib() throws IOException, InterruptedException {
    long service = cluster.processes("quarkus-run.jar").findFirst().orElseThrow().pid();
    new ProcessBuilder(
            Path.of(Cluster.JAVA).resolveSibling("jcmd").toString(),
            String.valueOf(service),
            "GC.run")
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
    return (long) howdah.metric("jvm_memory_used_bytes{area=\"heap\"") >> 20;
  }

  /** Makes the table and the type, and gives the rows as CSV. */
  private String prepare() throws IOException, InterruptedException {
    Random random = new Random(1);
    String rows =
        Stream.generate(
                () ->
                    "%s,shop %d,product %d,%d,%s\n"
                        .formatted(
                            FIRST_DAY.plusDays(random.nextInt(366)),
                            random.nextInt(40),
                            random.nextInt(500),
                            1 + random.nextInt(9),
                            BigDecimal.valueOf(random.nextInt(50_000), 2)))
            .limit(ROWS)
            .collect(joining("", "day,shop,product,quantity,amount\n", ""));
    howdah.put(
        "tables/till",
        "{\"source\": " + howdah.post("datasets?name=till.csv", rows).get("id") + "}");
    howdah.put(
        "job-types/best-shops",
        "{\"parameters\": {\"since\": {\"type\": \"date\"}, \"least\": {\"type\": \"decimal\"}}, \"query\": \""
            + QUERY
            + "\"}");
    return rows;
  }

  private Values next() {
    int number = calls.incrementAndGet();
    return new Values(FIRST_DAY.plusDays(number % 180), BigDecimal.valueOf(number / 180, 2));
  }

  private static String request(Values values, int expiry) {
    return "{\"type\": \"best-shops\", \"params\": {\"since\": \"%s\", \"least\": %s}, \"expiresAfterSeconds\": %d}"
        .formatted(values.since(), values.least(), expiry);
  }

  private void call(int expiry) throws IOException, InterruptedException {
    Report.check(
        howdah.post("jobs/run", request(next(), expiry)).path("rows").size() == 10,
        "a call gave no rows");
  }

  private static List<String> ask(PreparedStatement query, Values values) throws SQLException {
    query.setObject(1, values.since());
    query.setBigDecimal(2, values.least());
    List<String> lines = new ArrayList<>();
    try (ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        lines.add(rows.getString(1) + "\t" + rows.getString(2) + "\t" + rows.getString(3));
      }
    }
    return lines;
  }

  private Times besideRunaways() throws Exception {
    List<String> jobs = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      jobs.add(
          "jobs/"
              + howdah
                  .post("jobs", Howdah.statement(RUNAWAY.formatted(i)).toString())
                  .get("id")
                  .asText());
    }
    Times times = time(1, 1000, () -> call(3600));
    for (String job : jobs) {
      Report.check(
          howdah.post(job + "/cancel", "").get("state").asText().equals("CANCELLING"),
          "a runaway statement was not running");
    }
    return times;
  }

  private String namesInHdfs() throws IOException, InterruptedException {
    return cluster.dfs("-ls", "-R", "-C", "/howdah/store/?");
  }

  private static Times time(int clients, int count, Run.Work work)
      throws InterruptedException, ExecutionException {
    Callable<Double> timed =
        () -> {
          long start = System.nanoTime();
          work.run();
          return (System.nanoTime() - start) / 1e6;
        };
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      long start = System.nanoTime();
      List<Future<Double>> done = threads.invokeAll(Collections.nCopies(count, timed));
      double seconds = (System.nanoTime() - start) / 1e9;
      List<Double> millis = new ArrayList<>();
      for (Future<Double> each : done) {
        millis.add(each.get());
      }
      Collections.sort(millis);
      return new Times(millis, seconds);
    } finally {
      threads.shutdown();
    }
  }

  private static void row(String name, Times times, Times peer) {
    Report.row(
        name,
        millis(times.median()),
        millis(times.percentile(0.99)),
        Math.round(times.rate()),
        Report.times(times.median() / peer.median()),
        Report.times(times.rate() / peer.rate()));
  }

  private static String millis(double millis) {
    return String.format(Locale.ROOT, "%.1f ms", millis);
  }
}
