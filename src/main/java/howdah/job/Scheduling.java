package howdah.job;

import howdah.http.Gate;
import howdah.settings.Settings;
import howdah.work.Lane;
import howdah.work.Lanes;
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

  /** Queued jobs whose inputs have finished, or whose time has run out. */
  private static final String TO_REVIEW =
      """
      not done and state = 'QUEUED' and (deadline <= now() or engine is null and (
        select coalesce(bool_and(done) or bool_or(state in ('FAILED', 'CANCELLED')), true)
        from job where id in (it.input_id, it.with_id)))""";

  /** Jobs that were let go or lost their replica, and whose next step starts no attempt. */
  private static final String TO_TAKE_OVER =
      """
      not done and state <> 'QUEUED' and (state = 'CANCELLING' or deadline <= now()
        or error is not null or attempt is not null or output is not null)""";

  private static final String LOCAL = "engine = 'LOCAL'";
  private static final String YARN = "engine = 'YARN'";

  void start(
      @Observes StartupEvent start,
      Lanes lanes,
      Reconciler reconciler,
      Jobs jobs,
      Settings settings) {
    int unlimited = Integer.MAX_VALUE;
    int workers = settings.local().workers();
    String onYarn =
        firstOfEachOwner(YARN)
            + " and "
            + belowCap(YARN + " and (attempt is not null or leased_until > now())", settings);

    lanes.open(new Lane("Review", "job", TO_REVIEW, "serial", 2, reconciler::review), PERIOD);
    lanes.open(
        new Lane("Takeover", "job", TO_TAKE_OVER, "serial", unlimited, reconciler::takeOver),
        PERIOD);
    lanes.open(new Lane("YARN", "job", onYarn, IN_TURN, unlimited, reconciler::run), PERIOD);
    lanes.open(
        new Lane("Overflow", "job", overflowing(settings), IN_TURN, 1, reconciler::moveToYarn),
        PERIOD);
    if (workers > 0) {
      lanes.open(
          new Lane(
              "The local engine",
              "job",
              firstOfEachOwner(LOCAL),
              IN_TURN,
              workers,
              reconciler::run),
          PERIOD);
    }
    settings
        .retention()
        .jobs()
        .ifPresent(
            age ->
                lanes.open(
                    new Lane(
                        "Retention",
                        "job",
                        expired(age),
                        "finished_at",
                        1,
                        lease -> jobs.delete(jobs.read(lease).owner, lease.id())),
                    PERIOD.multipliedBy(10)));
  }

  /** Local jobs that no worker has taken in time, while YARN has room; with no workers, all. */
  private static String overflowing(Settings settings) {
    String waiting = LOCAL + " and attempt is null and output is null";
    if (settings.local().workers() == 0) {
      return firstOfEachOwner(waiting);
    }
    String impatient =
        " and requested_engine = 'AUTO' and ready_at < now() - interval '%d milliseconds'"
            .formatted(settings.local().patience().toMillis());
    return firstOfEachOwner(waiting + impatient) + " and " + belowCap(YARN, settings);
  }

  /** Whether few enough jobs meet the condition, of all owners and of this job's. */
  private static String belowCap(String condition, Settings settings) {
    int cap = settings.yarn().applications();
    return """
        (select count(*) from job where not done and %1$s) < %2$d
        and (select count(*) from job where not done and %1$s and owner = it.owner) < %3$d"""
        .formatted(condition, cap, Gate.shareOf(cap));
  }

  /**
   * The condition is repeated outside, where PostgreSQL checks it again on a row that has just
   * changed.
   */
  private static String firstOfEachOwner(String condition) {
    return "not done and %1$s and serial in (select min(serial) from job where not done and leased_until <= now() and %1$s group by owner)"
        .formatted(condition);
  }

  private static String expired(Duration age) {
    return """
        done and finished_at < now() - interval '%d seconds' and not exists (
          select from job where owner = it.owner and not done and it.id in (input_id, with_id))"""
        .formatted(age.toSeconds());
  }
}
