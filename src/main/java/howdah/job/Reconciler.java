package howdah.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.result.Loads;
import howdah.result.Result;
import howdah.run.Application;
import howdah.run.EngineName;
import howdah.run.ResourceManager;
import howdah.run.YarnEngine;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes a claimed job on from wherever it stands. Each step reads the job's row, does one thing
 * that is safe to repeat, and records it under the lease, so any replica can go on after any other.
 */
@Singleton
class Reconciler {
  private final Jobs jobs;
  private final Submissions submissions;
  private final Attempts attempts;
  private final YarnEngine yarn;
  private final ResourceManager resourceManager;
  private final Loads loads;
  private final Storages storages;

  Reconciler(
      Jobs jobs,
      Submissions submissions,
      Attempts attempts,
      YarnEngine yarn,
      ResourceManager resourceManager,
      Loads loads,
      Storages storages) {
    this.jobs = jobs;
    this.submissions = submissions;
    this.attempts = attempts;
    this.yarn = yarn;
    this.resourceManager = resourceManager;
    this.loads = loads;
    this.storages = storages;
  }

  /** For a queued job whose inputs have finished, or whose time has run out. */
  void review(Lease lease) {
    guard(
        lease,
        () -> {
          Job job = jobs.read(lease);
          if (job.mustStop()) {
            stop(lease, job);
          } else {
            jobs.update(lease, submissions::readyAgain);
          }
        });
  }

  /** Runs the job on its engine until it is done, or has to move to the other. */
  void run(Lease lease) {
    guard(
        lease,
        () -> {
          Job job = jobs.update(lease, Reconciler::begin);
          for (EngineName engine = job.engine; !job.state.isDone() && job.engine == engine; ) {
            job = step(lease, job);
          }
        });
  }

  /** Goes on however busy the engines are, until the job is done or needs a new turn on one. */
  void takeOver(Lease lease) {
    guard(
        lease,
        () -> {
          Job job = jobs.read(lease);
          while (!job.state.isDone()
              && (job.mustStop() || job.attempt != null || job.output != null)) {
            job = step(lease, job);
          }
        });
  }

  /** If YARN could not run it now either, the job stays where it is. */
  void moveToYarn(Lease lease) {
    if (resourceManager.processors() == 0) {
      throw HowdahException.unavailable("No NodeManager is running.", null);
    }
    jobs.update(lease, job -> job.waitFor(EngineName.YARN));
  }

  private static void begin(Job job) {
    if (job.state == State.QUEUED) {
      job.state = State.RUNNING;
      job.startedAt = job.now;
      job.phase = "Starting";
    }
  }

  private Job step(Lease lease, Job job) {
    if (job.mustStop()) {
      return stop(lease, job);
    } else if (job.output != null) {
      return publish(lease, job.output);
    }
    return job.attempt == null
        ? attempts.start(lease, job)
        : attempts.follow(lease, job, job.attempt);
  }

  /**
   * An outage is waited out. Anything else is recorded, and the next claim stops the job with it.
   */
  private void guard(Lease lease, Runnable work) {
    try {
      work.run();
    } catch (Lease.LostException e) {
      throw e;
    } catch (RuntimeException e) {
      lease.check();
      Failure explained = Failures.explain(e);
      Failure failure =
          Hdfs.isOutOfSpace(e) ? Failure.of(ErrorCode.OUT_OF_SPACE, explained.detail()) : explained;
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE) {
        jobs.update(lease, job -> job.report("Waiting: " + failure.detail(), 0));
        throw e;
      }
      jobs.update(
          lease,
          job -> {
            if (job.error != null) {
              throw e; // Stopping it failed too: pause before trying again.
            }
            job.error = failure;
          });
    }
  }

  /** A local attempt is over by now: it ends with the call that runs it, or with its replica. */
  private Job stop(Lease lease, Job job) {
    Optional<Application> stopped =
        job.attempt != null && job.attempt.applicationId() != null
            ? yarn.stop(job.attempt)
            : Optional.empty();
    return jobs.update(
        lease,
        ending -> {
          stopped.ifPresent(application -> ending.yarn = application.status());
          if (ending.state == State.CANCELLING) {
            jobs.finish(ending, State.CANCELLED);
          } else {
            long seconds = Duration.between(ending.createdAt, ending.deadline).toSeconds();
            String detail =
                "The job passed its timeout of "
                    + seconds
                    + " s. Its last phase was: "
                    + ending.phase;
            jobs.fail(
                ending, requireNonNullElse(ending.error, Failure.of(ErrorCode.TIMED_OUT, detail)));
          }
        });
  }

  /** The rows become visible together with the job's success, in one update. */
  private Job publish(Lease lease, Table output) {
    String blocks = Storages.newId();
    jobs.update(
        lease,
        job -> {
          storages.keepOnly(
              job.id,
              Stream.concat(requireNonNull(job.inputs).stream(), Stream.of(output))
                  .map(Table::storage)
                  .toList());
          storages.create(blocks, job.id);
          job.report("Loading the rows into PostgreSQL", Attempts.COMPUTED);
        });
    Optional<Result> result = loads.load(output, blocks, () -> !jobs.read(lease).mustStop());
    return jobs.update(
        lease,
        job -> {
          if (result.isPresent() && !job.mustStop()) {
            job.result = result.get();
            jobs.finish(job, State.SUCCEEDED);
          }
        });
  }
}
