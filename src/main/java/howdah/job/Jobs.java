package howdah.job;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.http.Listing;
import howdah.http.Paging;
import howdah.table.Storages;
import howdah.text.Text;
import howdah.work.Database;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Reads jobs, and makes the changes that more than one part of the service needs. */
@Singleton
class Jobs {
  private static final Logger LOG = Logger.getLogger(Jobs.class);
  private static final int LOG_CHARACTERS = 200_000;

  private final JobRepository rows;
  private final Database database;
  private final Storages storages;
  private final JobMetrics metrics;

  Jobs(JobRepository rows, Database database, Storages storages, JobMetrics metrics) {
    this.rows = rows;
    this.database = database;
    this.storages = storages;
    this.metrics = metrics;
  }

  Job get(String owner, String id) {
    return database.inTransaction(() -> rows.owned(owner, id, LockModeType.NONE));
  }

  boolean isDone(String owner, String id) {
    return column("done", owner, id, row -> row.getBoolean(1));
  }

  /** Each batch has a session of its own, which would otherwise keep every job's inputs. */
  Listing<JobView> list(String owner, @Nullable State state, @Nullable String type, Paging paging) {
    return Listing.<Job, JobView>newestFirst(
        "jobs",
        paging,
        (serial, count) ->
            database.inTransaction(() -> rows.before(owner, state, type, serial, count)),
        JobView::of);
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

  /** A queued job has nothing to stop. A running one is stopped by whoever holds its lease. */
  Job cancel(String owner, String id) {
    return database.inTransaction(
        () -> {
          Job job = rows.owned(owner, id, LockModeType.PESSIMISTIC_WRITE);
          if (job.state == State.QUEUED) {
            finish(job, State.CANCELLED);
          } else if (job.state == State.RUNNING) {
            job.state = State.CANCELLING;
            job.phase = "Cancelling";
          }
          return job;
        });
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
                  "select id from job where owner = ? and not done and ? in (input_id, with_id) limit 1",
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

  Job read(Lease lease) {
    return database.inTransaction(() -> lease.check(rows.findById(lease.id())));
  }

  /** Changes the job if the lease still holds and the job is not done. Returns it as it then is. */
  Job update(Lease lease, Consumer<Job> change) {
    return database.inTransaction(
        () -> {
          Job job = lease.check(rows.findById(lease.id(), LockModeType.PESSIMISTIC_WRITE));
          if (!job.state.isDone()) {
            change.accept(job);
          }
          return job;
        });
  }

  /** Within a transaction that has locked the job: ends it, and lets go of all but its result. */
  void finish(Job job, State state) {
    job.state = state;
    job.phase = StringUtils.capitalize(Text.lower(state.name()));
    job.progress = state == State.SUCCEEDED ? 1 : job.progress;
    job.finishedAt = job.now;
    job.inputs = null;
    job.attempt = null;
    job.unsorted = null;
    job.output = null;
    storages.keepOnly(job.id, job.result == null ? List.of() : job.result.storages());
    log(
        job,
        job.phase + (state == State.FAILED && job.error != null ? ": " + job.error.detail() : "."));
    metrics.finished(job);
  }

  void fail(Job job, Failure failure) {
    job.error = failure;
    finish(job, State.FAILED);
  }

  /** Adds to the log that the job's owner can read, and its first line to the service's. */
  void log(Job job, String text) {
    // A failure's detail may quote the owner's data.
    String line =
        job.state == State.FAILED && job.error != null
            ? "Failed with " + job.error.code()
            : text.lines().findFirst().orElse("");
    MDC.put("job", job.id);
    LOG.infof("%s: %s", job.id, line);
    MDC.remove("job");
    database.update(
        "update job set log = right(log || ?, " + LOG_CHARACTERS + ") where id = ?",
        job.now + " " + Text.storable(text.stripTrailing()) + "\n",
        job.id);
  }
}
