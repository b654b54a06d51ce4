package howdah.status;

import static java.util.Objects.requireNonNull;

import howdah.error.Failures;
import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.run.ResourceManager;
import howdah.warehouse.MetastoreConnections;
import howdah.work.Database;
import howdah.work.Threads;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Looks at PostgreSQL, HDFS, YARN and any metastore every few seconds, so that asking about them
 * never waits.
 */
@Singleton
class Dependencies {
  private static final int PERIOD_SECONDS = 3;
  private static final int PROBES_PER_WRITE = 5;

  @Schema(name = "Dependency")
  public record Status(boolean up, String detail) {}

  private final Map<String, Status> latest = new ConcurrentHashMap<>();
  private final ScheduledExecutorService probes =
      Executors.newScheduledThreadPool(4, Threads.named("probes"));

  private long hdfsProbes;

  void start(
      @Observes StartupEvent start,
      Database database,
      Hdfs hdfs,
      Cluster cluster,
      ResourceManager yarn,
      MetastoreConnections metastore) {
    if (metastore.isConfigured()) {
      watch(
          "metastore",
          () -> {
            metastore.probe();
            return new Status(true, "It answers.");
          });
    }
    watch(
        "postgresql",
        () ->
            new Status(
                true,
                "PostgreSQL "
                    + database.query("show server_version", row -> row.getString(1)).get(0)));
    watch(
        "hdfs",
        () -> {
          checkHdfs(hdfs);
          long free = hdfs.call(files -> files.getStatus(hdfs.path(Hdfs.STORE)).getRemaining());
          return new Status(
              free > 0, free > 0 ? (free >> 30) + " GiB free" : "No DataNode has room.");
        });
    watch(
        "yarn",
        () -> {
          int processors = yarn.processors().total();
          return cluster
              .obstacleToYarn()
              .or(
                  () ->
                      processors > 0 ? Optional.empty() : Optional.of("No NodeManager is running."))
              .map(obstacle -> new Status(false, obstacle))
              .orElse(new Status(true, processors + " virtual cores"));
        });
  }

  /** A test write costs the NameNode more, so while HDFS is up only some probes make one. */
  private void checkHdfs(Hdfs hdfs) {
    hdfs.checkWritable();
    if (hdfsProbes++ % PROBES_PER_WRITE == 0 || !of("hdfs").up()) {
      hdfs.checkByWriting();
      hdfs.deleteOldProbes();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A probe's failure is its result.
  private void watch(String name, Supplier<Status> probe) {
    latest.put(name, new Status(false, "Not checked yet."));
    probes.scheduleWithFixedDelay(
        () -> {
          try {
            latest.put(name, probe.get());
          } catch (RuntimeException | Error e) {
            // The kind of failure says why, without the hosts and paths that its message has.
            latest.put(
                name,
                new Status(
                    false,
                    Failures.explain(e).detail()
                        + " ("
                        + ExceptionUtils.getRootCause(e).getClass().getSimpleName()
                        + ")"));
          }
        },
        0,
        PERIOD_SECONDS,
        TimeUnit.SECONDS);
  }

  Status of(String name) {
    return requireNonNull(latest.get(name));
  }

  /** Null if the service has none. */
  @Nullable Status ofMetastore() {
    return latest.get("metastore");
  }

  void stop(@Observes ShutdownEvent stop) {
    probes.shutdownNow();
  }
}
