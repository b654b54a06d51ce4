package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.Failures;
import howdah.format.file.FileException;
import howdah.run.Attempt;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.run.Runner;
import howdah.run.Workload;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.work.Lease;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Starts a job's next attempt, follows it, and records what came of it. */
@Singleton
class Attempts {
  private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);

  private final Jobs jobs;
  private final Planning planning;
  private final Reuse reuse;
  private final Runner runner;
  private final EngineChooser engines;
  private final WorkerSharing workers;
  private final Storages storages;
  private final MemoryBudget budget;
  private final Quotas quotas;

  Attempts(
      Jobs jobs,
      Planning planning,
      Reuse reuse,
      Runner runner,
      EngineChooser engines,
      WorkerSharing workers,
      Storages storages,
      MemoryBudget budget,
      Quotas quotas) {
    this.jobs = jobs;
    this.planning = planning;
    this.reuse = reuse;
    this.runner = runner;
    this.engines = engines;
    this.workers = workers;
    this.storages = storages;
    this.budget = budget;
    this.quotas = quotas;
  }

  /** A job whose files have changed is run, so that it ends just as one with no reuse would. */
  Job chooseEngine(Lease lease, Job claimed) {
    Workload ahead = jobs.read(lease, planning::ahead);
    if (jobs.read(lease, reuse::earlierThan).isPresent() && hasUnchangedFiles(ahead)) {
      return jobs.update(lease, reuse::apply);
    }
    // A later stage has a small input or a large one, whichever engine the job asked for.
    EngineName chosen =
        claimed.program
            ? EngineName.YARN
            : engines.choose(
                claimed.stageOutputs.isEmpty() ? claimed.requestedEngine : EngineName.AUTO,
                runner.bytesAhead(ahead));
    return jobs.update(lease, job -> job.choose(chosen));
  }

  private boolean hasUnchangedFiles(Workload workload) {
    try {
      runner.checkUsersFiles(workload);
      return true;
    } catch (FileException changed) {
      return false;
    }
  }

  /** Starts an attempt and follows it for as long as the job wants it. */
  Job run(Lease lease, EngineName engine) {
    runner.checkAvailable(engine);
    String storage = Storages.newId();
    try {
      return follow(
          lease,
          engine == EngineName.LOCAL ? startLocally(lease, storage) : startOnYarn(lease, storage));
    } finally {
      workers.returned(lease);
      runner.letGo(storage);
      if (lease.isHandedOver()) {
        // The interrupt that stopped the work would also fail this update.
        Thread.interrupted();
        jobs.update(lease, job -> handBack(job, "its replica was shut down"));
      }
    }
  }

  private Job startLocally(Lease lease, String storage) {
    workers.taken(lease);
    return start(lease, EngineName.LOCAL, storage, workload -> {});
  }

  /** The job holds a turn on YARN, so it does not wait for memory: it is claimed again later. */
  private Job startOnYarn(Lease lease, String storage) {
    Demand demand = new Demand(WorkKind.STAGING, jobs.read(lease, Job::descriptionMemory));
    try (Reservation memory = budget.request(lease.owner(), demand)) {
      if (!memory.granted().isDone()) {
        throw demand.busy();
      }
      return start(
          lease,
          EngineName.YARN,
          storage,
          workload -> {
            if (!memory.tryChange(demand.plus(runner.memoryToStage(workload)))) {
              throw demand.busy();
            }
          });
    }
  }

  private Job start(Lease lease, EngineName engine, String storage, Consumer<Workload> makeRoom) {
    AtomicReference<Workload> workload = new AtomicReference<>();
    AtomicReference<Job> latest = new AtomicReference<>();
    latest.set(
        jobs.update(
            lease,
            job -> {
              if (job.nextAction == NextAction.STOP) {
                return;
              }
              storages.create(storage, job);
              Workload remaining = planning.remaining(job, storage);
              workload.set(job.prepare(engine) ? remaining : null);
            }));
    if (workload.get() != null) {
      makeRoom.accept(workload.get());
      runner.start(
          engine,
          workload.get(),
          attempt -> {
            latest.set(jobs.update(lease, job -> record(job, attempt)));
            return requireNonNull(latest.get()).nextAction == NextAction.FOLLOW;
          });
    }
    return requireNonNull(latest.get());
  }

  private void record(Job job, Attempt attempt) {
    if (job.start(attempt)) {
      String where = attempt.runsProgram() ? "the program" : "on the local engine";
      jobs.log(
          job,
          "Attempt "
              + job.attempts
              + " starts "
              + (attempt.applicationId() == null ? where : "as " + attempt.applicationId())
              + ".");
    }
  }

  /** Polls an attempt that this replica or another recorded, until the job has moved on. */
  Job follow(Lease lease, Job claimed) {
    Job job = claimed;
    while (job.nextAction == NextAction.FOLLOW) {
      Attempt attempt = requireNonNull(job.attempt);
      try {
        job = look(lease, attempt, job.now);
      } catch (Lease.LostException e) {
        throw e;
      } catch (RuntimeException e) {
        // Giving the job up would end a driver that may have run for hours.
        if (!runner.drives(attempt)
            || Failures.explain(e).code() != ErrorCode.BACKEND_UNAVAILABLE) {
          throw e;
        }
        lease.check();
        Threads.pause(OUTAGE_PAUSE);
      }
    }
    return job;
  }

  private Job look(Lease lease, Attempt attempt, Instant now) {
    Observation seen = runner.poll(attempt, now);
    Job job =
        jobs.update(
            lease,
            running -> {
              running.observe(seen);
              jobs.append(running, seen.printed());
            });
    if (seen.outcome() != null && job.nextAction == NextAction.FOLLOW) {
      Outcome outcome = runner.verify(attempt, jobs.read(lease, Job::tables), seen.outcome());
      return jobs.update(lease, ended -> conclude(ended, outcome));
    } else if (workers.mustGiveWay(lease)) {
      runner.stop(attempt);
      return jobs.update(lease, stopped -> handBack(stopped, "another owner needed its worker"));
    }
    return job;
  }

  private void conclude(Job job, Outcome outcome) {
    String ending;
    boolean recorded;
    if (outcome instanceof Outcome.Verified success) {
      ending = " wrote " + success.output().rowCount() + " rows.";
      if (!job.publishing) {
        quotas.charge(job.owner, success.output().storage(), success.output().bytes());
      }
      recorded =
          job.publishing
              ? job.completeForPublication(
                  success, engines.chooseForPublishing(job.inputs().get(0)))
              : job.complete(success);
    } else {
      ending = outcome instanceof Outcome.Lost lost ? " was lost: " + lost.reason() : " failed.";
      recorded = job.retryOrFail(outcome);
    }
    if (recorded) {
      jobs.log(job, "Attempt " + job.attempts + ending + "\n" + outcome.log());
    }
  }

  private void handBack(Job job, String reason) {
    if (job.handBack()) {
      jobs.log(job, "The attempt was stopped because " + reason + ". It does not count.");
    }
  }
}
