package howdah.job;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.publish.Publications;
import howdah.result.Result;
import howdah.run.Outcome;
import howdah.storage.Integrity;
import howdah.storage.Storages;
import howdah.text.Text;
import howdah.webhook.Notification;
import howdah.webhook.Webhooks;
import howdah.work.Changes;
import howdah.work.Database;
import howdah.work.Lease;
import howdah.work.Leased;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Reads jobs and saves their transitions, each in one transaction. */
@Singleton
class Jobs {
  private static final Logger LOG = Logger.getLogger(Jobs.class);
  private static final int LOG_CHARACTERS = 200_000;

  /** The data of a job's webhook. */
  record Finished(String id, State state, Map<String, String> labels, @Nullable Failure error) {}

  private final JobRepository rows;
  private final Database database;
  private final Storages storages;
  private final JobMetrics metrics;
  private final Changes changes;
  private final Webhooks webhooks;
  private final ObjectMapper json;
  private final Publications publications;

  Jobs(
      JobRepository rows,
      Database database,
      Storages storages,
      JobMetrics metrics,
      Changes changes,
      Webhooks webhooks,
      ObjectMapper json,
      Publications publications) {
    this.rows = rows;
    this.database = database;
    this.storages = storages;
    this.metrics = metrics;
    this.changes = changes;
    this.webhooks = webhooks;
    this.json = json;
    this.publications = publications;
  }

  /** Calls {@code reader} within a transaction, so it may read the job's lazy fields too. */
  <T> T get(String owner, String id, Function<Job, T> reader) {
    return database.inTransaction(() -> reader.apply(rows.owned(owner, id, LockModeType.NONE)));
  }

  /** Completes when the job is done or the time is over, whichever is first. */
  Uni<Void> whenDone(String owner, String id, Duration wait) {
    return changes.await(id, wait, () -> column("done", owner, id, row -> row.getBoolean(1)));
  }

  /** The job now and after each change, until it is done. */
  Multi<JobView> follow(String owner, String id) {
    return changes.follow(id, () -> get(owner, id, JobView::of), JobView::done);
  }

  /** Roughly the heap that the job's view takes, without reading the job. */
  long descriptionMemory(String owner, String id) {
    return Leased.MEMORY_PER_BYTE * column("size", owner, id, row -> row.getLong(1));
  }

  String logOf(String owner, String id) {
    return column("log", owner, id, row -> row.getString(1));
  }

  private <T> T column(String name, String owner, String id, Database.RowMapper<T> mapper) {
    return database
        .query("select " + name + " from job where id = ? and owner = ?", mapper, id, owner)
        .stream()
        .findFirst()
        .orElseThrow(() -> HowdahException.notFound("job", id));
  }

  /** A running job is stopped by whichever replica holds its lease. */
  JobView cancel(String owner, String id) {
    return database.inTransaction(
        () ->
            JobView.of(change(rows.owned(owner, id, LockModeType.PESSIMISTIC_WRITE), Job::cancel)));
  }

  /** Submission locks its inputs too, so no job can come to need this one meanwhile. */
  void delete(String owner, String id) {
    database.inTransaction(
        () -> {
          if (!rows.owned(owner, id, LockModeType.PESSIMISTIC_WRITE).state.isDone()) {
            throw new HowdahException(
                ErrorCode.IN_USE, "The job is not finished. Cancel it first.");
          }
          List<String> needing =
              database.query(
                  "select id from job where owner = ? and not done and ? = any (input_id || other_input_ids) limit 1",
                  row -> row.getString(1),
                  owner,
                  id);
          if (!needing.isEmpty()) {
            throw new HowdahException(
                ErrorCode.IN_USE,
                "Job "
                    + needing.get(0)
                    + " needs this job's result. Wait for it to finish, or cancel it.");
          }
          return rows.deleteById(id);
        });
  }

  <T> T read(Lease lease, Function<Job, T> reader) {
    return database.inTransaction(() -> reader.apply(lease.check(rows.findById(lease.id()))));
  }

  /**
   * Changes the job if the lease still holds, and returns the changed job. If its deadline has
   * passed, the job is marked to fail before {@code change} sees it.
   */
  Job update(Lease lease, Consumer<Job> change) {
    Job changed =
        database.inTransaction(
            () -> {
              Job job = lease.check(rows.findById(lease.id(), LockModeType.PESSIMISTIC_WRITE));
              job.checkDeadline();
              return change(job, change);
            });
    if (changed.state.isDone()) {
      lease.spend();
    }
    return changed;
  }

  /** Reads the job, checking its lease and its deadline as {@link #update} does. */
  Job current(Lease lease) {
    return update(lease, unchanged -> {});
  }

  /** Changes a job that the caller's transaction has locked. A done job never changes. */
  private Job change(Job job, Consumer<Job> change) {
    apply(job, change);
    saveLog(job);
    return job;
  }

  void insert(Job job) {
    rows.persistAndFlush(job);
    saveLog(job);
  }

  /** Changes a job that is locked, or is yet to be {@linkplain #insert inserted}. */
  void apply(Job job, Consumer<Job> change) {
    if (!job.state.isDone()) {
      change.accept(job);
      if (job.state.isDone()) {
        clearUp(job);
      }
    }
  }

  /** A job that has ended lets go of all its storage but its result's, and sends its webhook. */
  private void clearUp(Job job) {
    Result result = job.result();
    if (job.work == Work.PUBLICATION) {
      publications.abandon(job.id);
    }
    storages.keepOnly(job.id, result == null ? List.of() : result.storages());
    log(
        job,
        job.phase
            + (job.state == State.FAILED && job.error != null ? ": " + job.error.detail() : "."));
    metrics.finished(job);
    if (job.notifyUrl != null) {
      webhooks.jobFinished(
          job.owner,
          job.id,
          job.notifyUrl,
          job.now,
          new Finished(job.id, job.state, job.labels, job.shownError()));
    }
  }

  void noteDelivery(@Observes Notification.Changed changed) {
    database.update(
        "update job set notification = ?::jsonb where id = ?",
        json.valueToTree(changed.notification()).toString(),
        changed.job());
  }

  /** A result whose files are damaged is never reused. */
  void stopReusing(@Observes Integrity.Damaged damaged) {
    database.update(
        "update job set fingerprint = null where done and id in (select job_id from storage_use where storage_id = ?)",
        damaged.storage());
  }

  /**
   * Logs how the job's latest attempt has ended. A reader of another owner's table is not told of
   * its files.
   */
  void log(Job job, Outcome outcome) {
    String ending =
        outcome instanceof Outcome.Verified success
            ? " wrote " + success.output().rowCount() + " rows."
            : outcome instanceof Outcome.Lost lost
                ? " was lost" + (job.readsOthersFiles() ? "." : ": " + lost.reason())
                : " failed.";
    log(
        job,
        "Attempt " + job.attempts + ending + "\n" + (job.readsOthersFiles() ? "" : outcome.log()));
  }

  /** Adds {@code text} to the owner's log of the job, and its first line to the service's log. */
  void log(Job job, String text) {
    // A failure's detail may quote the owner's data.
    String line =
        job.state == State.FAILED && job.error != null
            ? "Failed with " + job.error.code()
            : text.lines().findFirst().orElse("");
    MDC.put("job", job.id);
    LOG.infof("%s: %s", job.id, line);
    MDC.remove("job");
    append(job, job.now + " " + text.stripTrailing() + "\n");
  }

  /** Adds text as it is, and only to the log that the job's owner can read. */
  void append(Job job, String text) {
    job.unsavedLog.append(text);
  }

  private void saveLog(Job job) {
    if (!job.unsavedLog.isEmpty()) {
      database.update(
          "update job set log = right(log || ?, " + LOG_CHARACTERS + ") where id = ?",
          Text.storable(job.unsavedLog.toString()),
          job.id);
      job.unsavedLog.setLength(0);
    }
  }
}
