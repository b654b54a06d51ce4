package howdah.job;

import howdah.result.Result;
import howdah.storage.Storages;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Gives a job the result of an earlier one that did the same work. */
@Singleton
class Reuse {
  private final JobRepository rows;
  private final Jobs jobs;

  private final Storages storages;

  Reuse(JobRepository rows, Jobs jobs, Storages storages) {
    this.rows = rows;
    this.jobs = jobs;

    this.storages = storages;
  }

  /** Within a transaction: the job to reuse. The caller checks that users' files are unchanged. */
  Optional<Job> earlierThan(Job job) {
    return job.reuse && job.fingerprint != null && job.state == State.QUEUED
        ? rows.reusable(job.owner, job.fingerprint, job.requestedEngine)
        : Optional.empty();
  }

  /** Within a transaction that has locked the job. Returns whether it took a result. */
  boolean apply(Job job) {
    return earlierThan(job).filter(earlier -> apply(job, earlier)).isPresent();
  }

  boolean apply(Job job, Job earlier) {
    Result result = earlier.result();
    if (result == null || !job.reuse(earlier)) {
      return false;
    }
    storages.use(job.id, result.storages());
    jobs.log(job, "Took the result of " + earlier.id + ".");
    return true;
  }
}
