package howdah.job;

import howdah.admission.FairShare;
import howdah.settings.Settings;
import howdah.work.Database;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Keeps one owner from holding all of this replica's local workers while another waits. An owner
 * may use them all, but if they are over their share, their newest attempt must give way.
 */
@Singleton
class WorkerSharing {
  /** A free worker on any replica would have taken the job within the second that this allows. */
  private static final String ANOTHER_OWNER_WAITS =
      """
      select from job where not done and next_action = 'START_LOCALLY' and engine = 'LOCAL' and owner <> ?
        and leased_until <= now() and ready_at < now() - interval '1 second'""";

  private final Database database;
  private final long share;

  /** The jobs that have a worker, in the order in which they got it. */
  private final Queue<Lease> running = new ConcurrentLinkedQueue<>();

  WorkerSharing(Database database, Settings settings) {
    this.database = database;
    share = FairShare.limitOf(settings.local().workers());
  }

  void taken(Lease job) {
    running.add(job);
  }

  void returned(Lease job) {
    running.remove(job);
  }

  boolean mustGiveWay(Lease job) {
    List<Lease> ofThisOwner =
        running.stream().filter(each -> each.owner().equals(job.owner())).toList();
    return ofThisOwner.size() > share
        && ofThisOwner.get(ofThisOwner.size() - 1).equals(job)
        && database.exists(ANOTHER_OWNER_WAITS, job.owner());
  }
}
