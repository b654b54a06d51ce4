package howdah.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How many status calls a second the service answers while it is full and many clients wait. */
final class StatusRate {
  private static final int JOBS = 100_000;
  private static final int WAITING = 500;
  private static final int CONNECTIONS = 32;
  private static final Duration ROUND = Duration.ofSeconds(10);

  private final Cluster cluster;
  private final Howdah howdah;

  StatusRate(Cluster cluster, Howdah howdah) {
    this.cluster = cluster;
    this.howdah = howdah;
  }

  void measure() throws Exception {
    howdah.upload(Data.words(1000));
    howdah.submitAndFetch("word-count", "auto", "{}");
    copyLatestJob();
    Supplier<String> status =
        () -> "/v1/jobs/job_copy" + (1 + ThreadLocalRandom.current().nextInt(JOBS));
    Supplier<String> live = () -> "/q/health/live";
    for (Supplier<String> warmUp : List.of(live, status, status, status, status, status, live)) {
      rate(warmUp);
    }
    List<CompletableFuture<HttpResponse<Void>>> waiting =
        Stream.generate(() -> howdah.getLater("jobs/job_copy0?wait=30")).limit(WAITING).toList();
    Thread.sleep(3000);
    double liveRate = rate(live);
    double statusRate = rate(status);
    Report.check(
        waiting.stream().noneMatch(CompletableFuture::isDone), "a client stopped waiting early");
    Report.check(
        waiting.stream().allMatch(answer -> answer.join().statusCode() == 200),
        "a waiting client got an error");
    System.out.printf(
        Locale.ROOT,
        "%nStatus of a random job among %,d, with %d clients waiting: %,.0f calls a second, or %s the %,.0f of `/q/health/live`, with no errors.%n",
        JOBS,
        WAITING,
        statusRate,
        Report.times(statusRate / liveRate),
        liveRate);
  }

  /** Copy 0 is queued and is never claimed, so it can be waited for at no cost. */
  private void copyLatestJob() throws SQLException {
    String columns =
        "owner, request_hash, type, input_id, params, requested_engine, reuse, columns, phase, progress, engine, faults, attempts, counts, counters, result, created_at, deadline, started_at, computed_at, finished_at, log";
    try (Connection connection = cluster.database();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          insert into job (id, state, leased_until, %1$s)
          select 'job_copy' || n, case n when 0 then 'QUEUED' else state end, 'infinity', %1$s
          from job, generate_series(0, %2$d) n where id = '%3$s';
          analyze job"""
              .formatted(columns, JOBS, howdah.job()));
    }
  }

  private double rate(Supplier<String> path) throws InterruptedException, ExecutionException {
    long end = System.nanoTime() + ROUND.toNanos();
    ExecutorService clients = Executors.newFixedThreadPool(CONNECTIONS);
    try {
      long calls = 0;
      for (Future<Long> client :
          clients.invokeAll(
              Collections.<Callable<Long>>nCopies(CONNECTIONS, () -> callUntil(end, path)))) {
        calls += client.get();
      }
      return (double) calls / (double) ROUND.toSeconds();
    } finally {
      clients.shutdown();
    }
  }

  /** Speaks HTTP by hand, so that the client takes little of the machine from the service. */
  private long callUntil(long end, Supplier<String> path) throws IOException {
    try (Socket socket =
        new Socket(
            InetAddress.getLoopbackAddress(),
            URI.create(cluster.variable("HOWDAH_URL")).getPort())) {
      BufferedReader in =
          new BufferedReader(
              new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
      String headers =
          " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
              + cluster.variable("HOWDAH_KEY")
              + "\r\n\r\n";
      long calls = 0;
      for (; System.nanoTime() - end < 0; calls++) {
        socket.getOutputStream().write(("GET " + path.get() + headers).getBytes(UTF_8));
        Report.check("HTTP/1.1 200 OK".equals(in.readLine()), "a call failed");
        long length = 0;
        for (String line = in.readLine(); !line.isEmpty(); line = in.readLine()) {
          length =
              line.regionMatches(true, 0, "content-length:", 0, 15)
                  ? Long.parseLong(line.substring(15).strip())
                  : length;
        }
        Report.check(in.skip(length) == length, "an answer was cut short");
      }
      return calls;
    }
  }
}
