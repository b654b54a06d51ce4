package howdah.drills;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.Shell;
import howdah.testing.Sql;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Two replicas on a sandbox of their own, and what must be true of them after every fault. */
final class Rig {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final List<String> SLOW_ROWS = List.of("0", "1", "2");
  private static Rig shared;

  final Sandbox sandbox = new Sandbox(Sandbox.emptyFolder("drills"), "--no-service", "--metastore");
  final List<Replica> replicas =
      Stream.generate(
              () ->
                  new Replica(
                      sandbox,
                      "drills",
                      "HOWDAH_RETENTION_GRACE=1s",
                      "HOWDAH_LOCAL_PATIENCE=10m",
                      "HOWDAH_LOCAL_CONVERSION=512M",
                      // So that whatever an idle thread keeps is still there to be found.
                      "QUARKUS_THREAD_POOL_KEEP_ALIVE_TIME=1h"))
          .limit(2)
          .toList();
  final Sql sql = sandbox.sql("drills");

  /** With both replicas up, whatever the drill before did to them. */
  static synchronized Rig shared() {
    if (shared == null) {
      shared = new Rig();
    }
    shared.replicas.stream()
        .filter(replica -> !replica.process().isAlive())
        .forEach(Replica::launch);
    shared.replicas.forEach(Replica::ready);
    return shared;
  }

  /** Drills print their figures, which the docs quote. */
  static void report(String format, Object... figures) {
    System.out.println("DRILL " + String.format(Locale.ROOT, format, figures));
  }

  static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  static void pause(Duration duration) {
    await().pollDelay(duration).atMost(duration.plusSeconds(30)).until(() -> true);
  }

  /**
   * A join that has begun to run. Its divisions take some seconds, and it gives {@link #SLOW_ROWS}.
   */
  static JsonNode runningJob(Client client, String engine) {
    JsonNode numbers =
        client.csv(
            "k,v\n"
                + IntStream.range(0, engine.equals("yarn") ? 2400 : 3400)
                    .mapToObj(i -> "1," + i)
                    .collect(joining("\n")));
    JsonNode job =
        client.submit(
            "join",
            numbers,
            engine,
            "{with: '"
                + id(numbers)
                + "', on: ['k'], columns: ['v'], where: 'v / 3 = v_2 / 3 and v < 3'}");
    return client.awaitPhase(job, "Running", PATIENCE);
  }

  Replica other(Replica replica) {
    return replicas.get(1 - replicas.indexOf(replica));
  }

  /** The one that started the job's first attempt. */
  Replica holderOf(JsonNode job) {
    return replicas.stream()
        .filter(replica -> replica.log().contains(id(job) + ": Attempt 1 starts"))
        .findFirst()
        .orElseThrow();
  }

  List<ProcessHandle> processes(String commandPart) {
    return sandbox.processes().filter(process -> Shell.runs(process, commandPart)).toList();
  }

  /** Everything has ended, nothing runs, each result is stored once, and nothing stray is left. */
  void settle() throws IOException {
    try (FileSystem hdfs = sandbox.hdfs()) {
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(300))
          .ignoreException(IOException.class)
          .untilAsserted(
              () -> {
                assertThat(
                        sql.column(
                            "select id || ': ' || phase from job where not done union select id from dataset where state = 'READING'  union select id from named_table where merge_at is not null"))
                    .isEmpty();
                assertThat(sandbox.applications("states=NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING"))
                    .isEmpty();
                List<String> needed =
                    sql.column(
                        """
                    select id from (
                      select unnest(array[originals, content -> 'rows' ->> 'storage', content -> 'rejects' ->> 'storage']) as id from dataset
                      union select unnest(array[result ->> 'blocks', nullif(result -> 'table' ->> 'storage', '')]) from job
                            union select unnest(storages) from table_part
                              union select folder -> 'index' ->> 'storage' from named_table
                              union select warehouse -> 'last' -> 'files' -> 'index' ->> 'storage' from named_table
                          union select jar ->> 'storage' from job_type) named
                    where id is not null""");
                assertThat(sql.column("select id from storage where swept_at is null"))
                    .hasSameElementsAs(needed);
                assertThat(sql.column("select distinct storage_id from result_block"))
                    .isSubsetOf(needed);
                assertThat(
                        Stream.of(hdfs.globStatus(new Path("/drills/store/*/*/*/*")))
                            .map(folder -> folder.getPath().getName()))
                    .isSubsetOf(needed);
              });
    }
    assertThat(
            sql.column(
                """
            select id from job where state = 'SUCCEEDED' and result -> 'table' -> 'inline' is null and (result ->> 'storedRows')::bigint <>
              (select coalesce(sum(end_row - first_row), 0) from result_block where storage_id = result ->> 'blocks')"""))
        .isEmpty();
    replicas.forEach(
        replica ->
            assertThat(replica.log().lines())
                .noneMatch(
                    line ->
                        line.contains("Unexpected error_") || line.contains("OutOfMemoryError")));
  }
}
