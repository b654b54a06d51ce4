package howdah.job;

import howdah.engine.Engine;
import howdah.lease.Lane;
import howdah.lease.Lanes;
import howdah.settings.Settings;
import howdah.web.Gate;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Says which job a replica takes next. Owners take turns, so one's burst does not starve another.
 */
@Singleton
class Scheduling {
  private static final Duration PERIOD = Duration.ofSeconds(1);

  /** Jobs already under way first; then the owner whose latest job started longest ago. */
  private static final String IN_TURN =
      "state = 'QUEUED', (select max(started_at) from job where owner = it.owner) nulls first, serial";

  private static final String TO_REVIEW =
      """
      not done and state = 'QUEUED' and (deadline <= now() or engine is null and (
        select coalesce(bool_and(done) or bool_or(state in ('FAILED', 'CANCELLED')), true)
        from job where id in (it.input_id, it.with_id)))""";

  private static final String ON_YARN =
      "from job where not done and engine = 'YARN' and (state <> 'QUEUED' or leased_until > now())";

  void start(
      @Observes StartupEvent start,
      Lanes lanes,
      Reconciler reconciler,
      Jobs jobs,
      Settings settings) {
    lanes.open(new Lane("Review", "job", TO_REVIEW, "serial", 2, reconciler::review), PERIOD);
    int workers = settings.local().workers();
    if (workers > 0) {
      lanes.open(
          new Lane(
              "The local engine",
              "job",
              firstOfEachOwner("engine = 'LOCAL'"),
              IN_TURN,
              workers,
              lease -> reconciler.run(lease, Engine.LOCAL)),
          PERIOD);
    }
    // The cap is in the condition, so a job whose replica has died is taken over however busy we
    // are.
    lanes.open(
        new Lane(
            "YARN",
            "job",
            forYarn(settings),
            IN_TURN,
            Integer.MAX_VALUE,
            lease -> reconciler.run(lease, Engine.YARN)),
        PERIOD);
    settings
        .retention()
        .jobs()
        .ifPresent(
            age -> {
              String expired =
                  """
              done and finished_at < now() - interval '%d seconds' and not exists (
                select from job where owner = it.owner and not done and it.id in (input_id, with_id))"""
                      .formatted(age.toSeconds());
              lanes.open(
                  new Lane(
                      "Retention",
                      "job",
                      expired,
                      "finished_at",
                      1,
                      lease -> jobs.delete(jobs.read(lease).owner, lease.id())),
                  PERIOD.multipliedBy(10));
            });
  }

  private static String forYarn(Settings settings) {
    boolean noWorkers = settings.local().workers() == 0;
    String own = noWorkers ? "engine is not null" : "engine = 'YARN'";
    String impatient =
        "requested_engine = 'AUTO' and ready_at < now() - interval '%d milliseconds'"
            .formatted(settings.local().patience().toMillis());
    int cap = settings.yarn().applications();
    return """
        not done and (state <> 'QUEUED' and %s or %s
          and (select count(*) %s) < %d and (select count(*) %3$s and owner = it.owner) < %d)"""
        .formatted(
            own,
            firstOfEachOwner("state = 'QUEUED' and (" + own + " or " + impatient + ")"),
            ON_YARN,
            cap,
            Gate.shareOf(cap));
  }

  /**
   * The condition is repeated outside, where PostgreSQL checks it again on a row that has just
   * changed.
   */
  private static String firstOfEachOwner(String condition) {
    return "not done and %1$s and serial in (select min(serial) from job where not done and leased_until <= now() and %1$s group by owner)"
        .formatted(condition);
  }
}
