package howdah.job;

import howdah.work.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Job metrics. Gauges cover the whole service; counters and timers cover this replica. */
@Startup
@Singleton
class JobMetrics {
  private final MeterRegistry registry;
  private final Database database;

  JobMetrics(MeterRegistry registry, Database database) {
    this.registry = registry;
    this.database = database;
    for (State state : List.of(State.QUEUED, State.RUNNING, State.CANCELLING)) {
      Gauge.builder("howdah.jobs", () -> measure("count(*)", state))
          .tag("state", state.name())
          .register(registry);
    }
    Gauge.builder(
            "howdah.queue.age.seconds",
            () -> measure("extract(epoch from now() - min(created_at))", State.QUEUED))
        .register(registry);
  }

  private double measure(String expression, State state) {
    try {
      return database
          .query(
              "select " + expression + " from job where not done and state = ?",
              row -> row.getDouble(1),
              state.name())
          .get(0);
    } catch (PersistenceException away) {
      return Double.NaN;
    }
  }

  void finished(Job job) {
    registry
        .counter("howdah.jobs.finished", "state", job.state.name(), "type", kindOf(job))
        .increment();
    JobView.Timings timings = JobView.Timings.of(job);
    time("queued", timings.queuedMillis());
    time("running", timings.runningMillis());
    time("loading", timings.loadingMillis());
  }

  /** Hides the names of owners' types, since each would make a time series of its own. */
  private static String kindOf(Job job) {
    return job.typeVersion == null ? job.type : job.version().isProgram() ? "program" : "query";
  }

  private void time(String phase, @Nullable Long millis) {
    if (millis != null) {
      registry.timer("howdah.job.phase", "phase", phase).record(Duration.ofMillis(millis));
    }
  }
}
