package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.program.ProgramRunner;
import howdah.publish.Publications;
import howdah.publish.Publisher;
import howdah.run.Attempt;
import howdah.run.EngineName;
import howdah.run.Runner;
import howdah.run.Sizing;
import howdah.run.Workload;
import howdah.storage.Storages;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Starts a job's next attempt, and has {@link Following} poll it. */
@Singleton
class Attempts {
  private final Jobs jobs;
  private final Planning planning;
  private final Following following;
  private final Runner runner;
  private final Sizing sizing;
  private final ProgramRunner programs;
  private final Publisher publisher;
  private final Publications publications;
  private final WorkerSharing workers;
  private final Storages storages;
  private final MemoryBudget budget;

  Attempts(
      Jobs jobs,
      Planning planning,
      Following following,
      Runner runner,
      Sizing sizing,
      ProgramRunner programs,
      Publisher publisher,
      Publications publications,
      WorkerSharing workers,
      Storages storages,
      MemoryBudget budget) {
    this.jobs = jobs;
    this.planning = planning;
    this.following = following;
    this.runner = runner;
    this.sizing = sizing;
    this.programs = programs;
    this.publisher = publisher;
    this.publications = publications;
    this.workers = workers;
    this.storages = storages;
    this.budget = budget;
  }

  /** Starts and follows an attempt, for a job whose next action is to start on {@code engine}. */
  Job run(Lease lease, Work work, EngineName engine) {
    runner.checkAvailable(engine);
    String storage = Storages.newId();
    try {
      Job started =
          engine == EngineName.LOCAL
              ? startLocally(lease, storage)
              : startOnYarn(lease, work, storage);
      return following.follow(lease, started);
    } finally {
      workers.returned(lease);
      runner.endWorker(storage);
      programs.endDriver(storage);
      if (lease.isHandedOver()) {
        // The interrupt that stopped the work would also fail this update.
        Thread.interrupted();
        following.handBack(lease, "its replica was shut down");
      }
    }
  }

  private Job startLocally(Lease lease, String storage) {
    workers.taken(lease);
    return start(
        lease, EngineName.LOCAL, storage, job -> workloadOf(job, storage), runner::startLocally);
  }

  /** The job holds a turn on YARN, so it does not wait for memory: it is claimed again later. */
  private Job startOnYarn(Lease lease, Work work, String storage) {
    Demand demand = new Demand(WorkKind.STAGING, jobs.read(lease, Job::descriptionMemory));
    try (Reservation memory = budget.request(lease.owner(), demand)) {
      if (!memory.granted().isDone()) {
        throw demand.busy();
      } else if (work == Work.PROGRAM) {
        return start(
            lease,
            EngineName.YARN,
            storage,
            job -> planning.invocation(job, planning.planForAttempt(job), storage),
            programs::start);
      }
      return start(
          lease,
          EngineName.YARN,
          storage,
          job -> workloadOf(job, storage),
          (workload, record) -> {
            if (!memory.tryChange(demand.plus(sizing.memoryToStage(workload)))) {
              throw demand.busy();
            }
            // The first poll sends the application, so one that is not recorded never runs.
            boolean unused = record.test(runner.stage(workload));
          });
    }
  }

  private Workload workloadOf(Job job, String storage) {
    return job.work == Work.PUBLICATION
        ? publisher.nextWork(publications.findById(job.id), storage)
        : planning.query(job, planning.planForAttempt(job), storage);
  }

  /**
   * Records the storage in one transaction and the attempt in another, and returns the updated job.
   *
   * @param workOf builds the workload or invocation, within the first transaction
   * @param starter prepares the attempt, and lets it run only if the predicate has recorded it
   */
  private <W> Job start(
      Lease lease,
      EngineName engine,
      String storage,
      Function<Job, W> workOf,
      BiConsumer<W, Predicate<Attempt>> starter) {
    AtomicReference<W> prepared = new AtomicReference<>();
    AtomicReference<Job> latest = new AtomicReference<>();
    latest.set(
        jobs.update(
            lease,
            job -> {
              if (job.nextAction != NextAction.STOP) {
                storages.create(storage, job);
                W work = workOf.apply(job);
                prepared.set(job.prepare(engine) ? work : null);
              }
            }));
    if (prepared.get() != null) {
      starter.accept(
          prepared.get(),
          attempt -> {
            latest.set(jobs.update(lease, job -> record(job, attempt)));
            return requireNonNull(latest.get()).nextAction == NextAction.FOLLOW;
          });
    }
    return requireNonNull(latest.get());
  }

  private void record(Job job, Attempt attempt) {
    if (job.start(attempt)) {
      String where =
          attempt instanceof Attempt.OnYarn onYarn
              ? "as " + onYarn.applicationId()
              : attempt instanceof Attempt.Local ? "on the local engine" : "the program";
      jobs.log(job, "Attempt " + job.attempts + " starts " + where + ".");
    }
  }
}
