package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.hadoop.Outages;
import howdah.publish.Publisher;
import howdah.result.Loads;
import howdah.result.Result;
import howdah.run.Application;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.run.ResourceManager;
import howdah.run.Runner;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/**
 * Takes a claimed job's next action. Each is safe to repeat and is recorded under the lease, so any
 * replica can go on after any other.
 */
@Singleton
class Reconciler {
  private final Jobs jobs;
  private final Submissions submissions;
  private final Attempts attempts;
  private final Runner runner;
  private final ResourceManager resourceManager;
  private final Loads loads;
  private final Storages storages;
  private final Outages outages;
  private final Publisher publisher;
  private final EngineChooser engines;

  Reconciler(
      Jobs jobs,
      Submissions submissions,
      Attempts attempts,
      Runner runner,
      ResourceManager resourceManager,
      Loads loads,
      Storages storages,
      Outages outages,
      Publisher publisher,
      EngineChooser engines) {
    this.jobs = jobs;
    this.submissions = submissions;
    this.attempts = attempts;
    this.runner = runner;
    this.resourceManager = resourceManager;
    this.loads = loads;
    this.storages = storages;
    this.outages = outages;
    this.publisher = publisher;
    this.engines = engines;
  }

  /** An outage is waited out. Anything else fails the job, which its next claim then stops. */
  void advance(Lease lease) {
    try {
      Job job = act(lease, jobs.current(lease));
      if (job.nextAction == NextAction.STOP) {
        stop(lease, job);
      }
    } catch (Lease.LostException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      lease.check();
      Failure failure = outages.failureOf(lease.id(), e);
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE) {
        jobs.update(lease, job -> job.explainWait("Waiting: " + failure.detail()));
        throw e;
      }
      jobs.update(
          lease,
          job -> {
            // If it was the stopping that failed, throwing makes the queue pause before it retries.
            if (!job.fail(failure)) {
              throw e;
            }
          });
    }
  }

  /**
   * A job that has waited too long for a worker stays where it is if YARN could not run it either.
   */
  void moveToYarn(Lease lease) {
    if (resourceManager.processors().total() == 0) {
      throw HowdahException.unavailable("No NodeManager is running.", null);
    }
    jobs.update(lease, Job::moveToYarn);
  }

  private Job act(Lease lease, Job job) {
    return switch (job.nextAction) {
      case AWAIT_INPUTS -> jobs.update(lease, submissions::reviewInputs);
      case CHOOSE_ENGINE -> attempts.chooseEngine(lease, job);
      case START_LOCALLY -> attempts.run(lease, EngineName.LOCAL);
      case START_ON_YARN, START_PROGRAM -> attempts.run(lease, EngineName.YARN);
      case FOLLOW -> attempts.follow(lease, job);
      case LOAD -> load(lease);
      case PUBLISH -> publish(lease, job);
      case STOP, NONE -> job;
    };
  }

  private Job publish(Lease lease, Job job) {
    publisher.publish(
        job.owner,
        requireNonNull(job.publication),
        jobs.read(lease, Job::columns),
        requireNonNull(job.attempt));
    return jobs.update(lease, Job::published);
  }

  private void stop(Lease lease, Job job) {
    List<Application> ended = job.attempt == null ? List.of() : runner.stop(job.attempt);
    // A program's attempt that has failed or been handed back may have left applications running.
    List<Application> all =
        job.program && job.startedAt != null && job.reusedFrom == null
            ? runner.stopTagged(job.id)
            : ended;
    jobs.update(lease, ending -> ending.stopped(all));
  }

  /** Each load has storage of its own, so what an earlier one left is never seen. */
  private Job load(Lease lease) {
    String blocks = Storages.newId();
    StoredTable output = jobs.read(lease, Job::output);
    jobs.update(
        lease,
        job -> {
          storages.keepOnly(job.id, job.tables().stream().map(StoredTable::storage).toList());
          storages.create(blocks, job);
        });
    Optional<Result> result =
        loads.load(
            lease.owner(), output, blocks, () -> jobs.current(lease).nextAction == NextAction.LOAD);
    return jobs.update(
        lease,
        job -> result.ifPresent(rows -> job.loaded(rows, engines.chooseForPublishing(output))));
  }
}
