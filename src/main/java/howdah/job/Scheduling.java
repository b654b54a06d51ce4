package howdah.job;

import howdah.admission.FairShare;
import howdah.settings.Settings;
import howdah.work.Database;
import howdah.work.Dispatcher;
import howdah.work.Expiry;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Opens the queues from which a replica takes jobs. Following, loading and stopping never wait for
 * a turn.
 */
@Singleton
class Scheduling {
  /** How long a small stage of a job on YARN waits for a worker before it gets an application. */
  private static final Duration SMALL_STAGE_WAIT = Duration.ofSeconds(2);

  private static final String WAITS_FOR_WORKER = "not done and next_action = 'START_LOCALLY'";

  private static final String INPUTS_FINISHED =
      """
      not done and next_action = 'AWAIT_INPUTS' and (
        select coalesce(bool_and(done) or bool_or(state in ('FAILED', 'CANCELLED')), true) from job where id = any (it.input_id || it.other_input_ids))
        and not exists (select from dataset where id = any (it.awaited_ids) and state = 'READING')""";

  private static final String UNDER_WAY =
      "not done and (next_action in ('FOLLOW', 'LOAD', 'PUBLISH', 'STOP') or deadline <= now())";

  private static final String DELETABLE =
      "done and not exists (select from job where owner = it.owner and not done and it.id = any (input_id || other_input_ids))";

  /** Jobs that have an application, or are being given one. */
  private static final String ON_YARN =
      "(attempt ->> 'kind' <> 'local' or next_action in ('START_ON_YARN', 'START_PROGRAM') and leased_until > now())";

  void start(
      @Observes StartupEvent start,
      Dispatcher dispatcher,
      Reconciler reconciler,
      QuickRuns quickRuns,
      Expiry expiry,
      Settings settings) {
    quickRuns.open(dispatcher, reconciler::advance);
    String turnOnYarn = belowCap(ON_YARN, settings) + " and not done and next_action = ";
    dispatcher.open(
        WorkQueue.fair("Review", "job", INPUTS_FINISHED, reconciler::advance).atMost(2));
    dispatcher.open(
        WorkQueue.fair(
                "Choosing engines",
                "job",
                "not done and next_action = 'CHOOSE_ENGINE'",
                reconciler::advance)
            .atMost(2));
    dispatcher.open(
        WorkQueue.fair("The local engine", "job", WAITS_FOR_WORKER, reconciler::advance)
            .atMost(settings.local().workers()));
    dispatcher.open(
        WorkQueue.fair("YARN", "job", turnOnYarn + "'START_ON_YARN'", reconciler::advance));
    int drivers = settings.programs().drivers();
    dispatcher.open(
        WorkQueue.fair("Programs", "job", turnOnYarn + "'START_PROGRAM'", reconciler::advance)
            .atMost(drivers)
            .atMostPerOwner((int) FairShare.limitOf(drivers)));
    dispatcher.open(WorkQueue.fair("Follow-up", "job", UNDER_WAY, reconciler::advance));
    dispatcher.open(
        WorkQueue.fair("Overflow", "job", overflowing(settings), reconciler::moveToYarn).atMost(1));
    expiry.start("job", settings.retention().jobs(), "finished_at", DELETABLE);
  }

  /**
   * The SQL condition for waiting jobs that should move to YARN. While local workers keep starting
   * an owner's jobs, however many, each finishes sooner by waiting than by starting an application.
   * A quick run, which has no {@code ready_at}, says nothing of those workers.
   */
  private static String overflowing(Settings settings) {
    if (settings.local().workers() == 0) {
      return WAITS_FOR_WORKER;
    }
    return """
        %1$s and (engine = 'YARN' and ready_at < %2$s
          or requested_engine = 'AUTO' and ready_at < %3$s and %4$s and not exists (
            select from job where owner = it.owner and started_at > %3$s and engine = 'LOCAL'
            and ready_at is not null and reused_from is null))"""
        .formatted(
            WAITS_FOR_WORKER,
            Database.ago(SMALL_STAGE_WAIT),
            Database.ago(settings.local().patience()),
            belowCap("engine = 'YARN'", settings));
  }

  /** SQL: the jobs that meet {@code condition} are below YARN's cap, in all and for this owner. */
  private static String belowCap(String condition, Settings settings) {
    int cap = settings.yarn().applications();
    return """
        (select count(*) from job where not done and %1$s) < %2$d
          and it.owner not in (select owner from job where not done and %1$s group by owner having count(*) >= %3$d)"""
        .formatted(condition, cap, FairShare.limitOf(cap));
  }
}
