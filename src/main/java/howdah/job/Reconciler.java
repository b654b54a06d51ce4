package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.hadoop.Outages;
import howdah.publish.OutputRequest;
import howdah.publish.Placement;
import howdah.publish.Publication;
import howdah.publish.Publications;
import howdah.result.Loads;
import howdah.result.Result;
import howdah.run.Application;
import howdah.run.EngineName;
import howdah.run.ResourceManager;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.table.TableName;
import howdah.table.Tables;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Takes a claimed job's next action. Each is safe to repeat and is recorded under the lease, so any
 * replica can go on after any other.
 */
@Singleton
class Reconciler {
  private final Jobs jobs;
  private final Readying readying;
  private final Attempts attempts;
  private final Routing routing;
  private final Following following;

  private final ResourceManager resourceManager;
  private final Loads loads;
  private final Tables tables;
  private final Storages storages;
  private final Outages outages;
  private final Placement placement;
  private final Publications publications;
  private final QuickRuns quickRuns;

  Reconciler(
      Jobs jobs,
      Readying readying,
      Attempts attempts,
      Routing routing,
      Following following,
      ResourceManager resourceManager,
      Loads loads,
      Tables tables,
      Storages storages,
      Outages outages,
      Placement placement,
      Publications publications,
      QuickRuns quickRuns) {
    this.jobs = jobs;
    this.readying = readying;
    this.attempts = attempts;
    this.routing = routing;
    this.following = following;
    this.quickRuns = quickRuns;

    this.resourceManager = resourceManager;
    this.loads = loads;
    this.tables = tables;
    this.storages = storages;
    this.outages = outages;
    this.placement = placement;
    this.publications = publications;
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

  /** Moves a job that has waited too long for a local worker, unless YARN has no node either. */
  void moveToYarn(Lease lease) {
    if (resourceManager.processors().total() == 0) {
      throw HowdahException.unavailable("No NodeManager is running.", null);
    }
    jobs.update(lease, Job::moveToYarn);
  }

  private Job act(Lease lease, Job job) {
    return switch (job.nextAction) {
      case AWAIT_INPUTS -> jobs.update(lease, readying::review);
      case CHOOSE_ENGINE -> routing.chooseEngine(lease, job);
      case RUN_QUICKLY -> quickRuns.run(lease);
      case START_LOCALLY -> attempts.run(lease, job.work, EngineName.LOCAL);
      case START_ON_YARN, START_PROGRAM -> attempts.run(lease, job.work, EngineName.YARN);
      case FOLLOW -> following.follow(lease, job);
      case LOAD -> load(lease);
      case PUBLISH -> publish(lease, requireNonNull(job.output));
      case STOP, NONE -> job;
    };
  }

  private Job publish(Lease lease, OutputRequest output) {
    String table = output.table();
    if (table != null) {
      return jobs.update(
          lease,
          job -> {
            if (job.published()) {
              tables.takeOutput(
                  TableName.checked(job.owner, "output.table", table),
                  output.appends(),
                  job.rowsToPublish());
            }
          });
    }

    Optional<Failure> failure =
        placement.place(
            change -> {
              AtomicReference<Publication> changed = new AtomicReference<>();
              jobs.update(
                  lease,
                  job ->
                      change.accept(changed.updateAndGet(none -> publications.findById(job.id))));
              return requireNonNull(changed.get());
            });
    return jobs.update(
        lease,
        job -> {
          publications.close(job.id);
          failure.ifPresentOrElse(job::fail, job::published);
        });
  }

  private void stop(Lease lease, Job job) {
    List<Application> ended = job.attempt == null ? List.of() : following.stop(job.attempt);
    // A program's attempt that has failed or been handed back may have left applications running.
    List<Application> all =
        job.work == Work.PROGRAM && job.startedAt != null
            ? resourceManager.killTagged(job.id)
            : ended;
    jobs.update(lease, ending -> ending.stopped(all));
  }

  /** Each load writes to new storage, so the rows that an earlier load left are never seen. */
  private Job load(Lease lease) {
    String blocks = Storages.newId();
    StoredTable output = jobs.read(lease, Job::rowsToLoad);
    jobs.update(
        lease,
        job -> {
          storages.keepOnly(
              job.id,
              job.stageOutputs.stream().flatMap(table -> table.storages().stream()).toList());
          storages.create(blocks, job);
        });
    Optional<Result> result =
        loads.load(
            lease.owner(), output, blocks, () -> jobs.current(lease).nextAction == NextAction.LOAD);
    return jobs.update(lease, job -> result.ifPresent(job::loaded));
  }
}
