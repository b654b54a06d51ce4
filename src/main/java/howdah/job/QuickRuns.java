package howdah.job;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import howdah.admission.Demand;
import howdah.admission.FairShare;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.jobtype.TypeVersion;
import howdah.jobtype.plan.Plan;
import howdah.result.Result;
import howdah.run.Outcome;
import howdah.run.Query;
import howdah.run.QuickEngine;
import howdah.storage.Column;
import howdah.storage.StoredTable;
import howdah.task.worker.QuickWorker;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.Leases;
import howdah.work.WorkQueue;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the action {@code RUN_QUICKLY}, which costs a small job one transaction beyond that of its
 * submission.
 */
@Singleton
class QuickRuns {
  /**
   * More than the worker has threads, so that it never waits for PostgreSQL, and a burst of calls
   * needs no claims.
   */
  private static final int AT_ONCE = 24;

  /** A job whose request and inputs' descriptions take more heap than this gets no quick run. */
  private static final int MOST_MEMORY = 2 << 20;

  /**
   * Inline rows are part of a table's description until they are merged, and many appends may wait
   * for that.
   */
  private static final int MOST_BYTES_FOR_A_TABLE = 8 << 10;

  private static final int MEMORY_PER_CHARACTER = 10;
  private static final int MEMORY_PER_COLUMN = 300;

  /** All that a run needs of its job. */
  private record Prepared(Query query, List<Column> columns, long memory, int mostBytes) {}

  /** A run of a job that is being submitted. */
  final class Reserved {
    private final Lease lease;
    private final Prepared work;

    private Reserved(Lease lease, Prepared work) {
      this.lease = lease;
      this.work = work;
    }

    /**
     * Call it once the job is committed. It completes with the job's result if the run has given it
     * a tiny one.
     */
    CompletableFuture<Optional<Result>> start() {
      CompletableFuture<Optional<Result>> result = new CompletableFuture<>();
      requireNonNull(queue)
          .adopt(
              lease,
              held -> {
                try {
                  result.complete(
                      Optional.ofNullable(run(held, work).result())
                          .filter(Result::needsNoReservation));
                } finally {
                  result.complete(Optional.empty());
                }
              });
      return result;
    }
  }

  private final Jobs jobs;
  private final Planning planning;
  private final QuickEngine engine;
  private final Leases leases;
  private final MemoryBudget budget;
  private volatile Dispatcher.@Nullable OpenQueue queue;

  /**
   * For each owner with runs under way, their share of the worker's threads. Slow statements then
   * hold up no other owner.
   */
  private final LoadingCache<String, Semaphore> threads =
      Caffeine.newBuilder()
          .weakValues()
          .build(owner -> new Semaphore((int) FairShare.limitOf(QuickWorker.THREADS), true));

  QuickRuns(Jobs jobs, Planning planning, QuickEngine engine, Leases leases, MemoryBudget budget) {
    this.jobs = jobs;
    this.planning = planning;
    this.engine = engine;
    this.leases = leases;
    this.budget = budget;
  }

  /** Opens the queue of those jobs that did not get their run as they were submitted. */
  void open(Dispatcher dispatcher, Consumer<Lease> advance) {
    queue =
        dispatcher.open(
            WorkQueue.fair("Quick runs", "job", "not done and next_action = 'RUN_QUICKLY'", advance)
                .atMost(AT_ONCE)
                .atMostPerOwner((int) FairShare.limitOf(AT_ONCE)));
  }

  /** For a query whose inputs are ready. */
  boolean suit(Job job) {
    return engine.suits(job.inputs()) && memoryOf(job) <= MOST_MEMORY;
  }

  private static long memoryOf(Job job) {
    TypeVersion.Defined type = job.version().defined();
    return (long) MEMORY_PER_CHARACTER
            * (job.params().length() + (type == null ? 0 : type.text().length()))
        + job.inputs().stream()
            .flatMap(input -> input.segments().stream())
            .mapToLong(
                segment ->
                    segment.inlineBytes() + (long) MEMORY_PER_COLUMN * segment.columns().size())
            .sum();
  }

  /**
   * Leases a job that is about to be inserted, if its next action is a quick run and there is room
   * for that now.
   */
  Optional<Reserved> reserve(Job job, Plan plan) {
    Dispatcher.OpenQueue open = queue;
    return job.nextAction == NextAction.RUN_QUICKLY && open != null && open.hasRoomFor(job.owner)
        ? Optional.of(new Reserved(leases.leaseNew("job", job), prepare(job, plan)))
        : Optional.empty();
  }

  private Prepared prepare(Job job, Plan plan) {
    return new Prepared(
        planning.query(job, plan, StoredTable.NO_STORAGE),
        job.columns(),
        memoryOf(job),
        job.output != null && job.output.table() != null
            ? MOST_BYTES_FOR_A_TABLE
            : QuickEngine.MOST_RESULT_BYTES);
  }

  /**
   * Runs a job that was claimed. One that another release has accepted is left to an attempt, which
   * starts it over.
   */
  Job run(Lease lease) {
    return jobs.read(
            lease,
            job ->
                job.nextAction == NextAction.RUN_QUICKLY && planning.jarHash().equals(job.jar)
                    ? Optional.of(prepare(job, planning.plan(job)))
                    : Optional.<Prepared>empty())
        .map(work -> run(lease, work))
        .orElseGet(() -> record(lease, Optional.empty(), Duration.ZERO));
  }

  private Job run(Lease lease, Prepared work) {
    try (Reservation memory =
        budget.request(lease.owner(), new Demand(WorkKind.QUICK_RUN, work.memory()))) {
      lease.await(memory.granted());
      Semaphore share = threads.get(lease.owner());
      share.acquireUninterruptibly();
      long start = System.nanoTime();
      Optional<Outcome> outcome;
      try {
        lease.check();
        outcome = engine.run(work.query(), work.columns(), work.mostBytes());
      } finally {
        share.release();
      }
      return record(lease, outcome, Duration.ofNanos(System.nanoTime() - start));
    }
  }

  private Job record(Lease lease, Optional<Outcome> outcome, Duration took) {
    return jobs.update(
        lease,
        job -> {
          if (job.endQuickRun(outcome, took)) {
            outcome.ifPresent(ended -> jobs.log(job, ended));
          }
        });
  }
}
