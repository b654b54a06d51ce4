package howdah.job;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.jobtype.plan.Plan;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.storage.Storages;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.work.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Readies a job for an engine once its inputs are there. Call it within a transaction that has
 * locked the job.
 */
@Singleton
class Readying {
  private final JobInputs inputs;
  private final Planning planning;
  private final Reuse reuse;
  private final EngineChooser engines;
  private final Database database;
  private final Storages storages;
  private final QuickRuns quickRuns;

  Readying(
      JobInputs inputs,
      Planning planning,
      Reuse reuse,
      EngineChooser engines,
      Database database,
      Storages storages,
      QuickRuns quickRuns) {
    this.inputs = inputs;
    this.planning = planning;
    this.reuse = reuse;
    this.engines = engines;
    this.database = database;
    this.storages = storages;
    this.quickRuns = quickRuns;
  }

  /** Looks again at inputs that were not there. */
  void review(Job job) {
    if (job.nextAction == NextAction.AWAIT_INPUTS) {
      List<JobInputs.Locked> locked = inputs.lock(job.owner, job.namedInputs());
      review(
          job, locked, planning.plan(job, locked.stream().map(JobInputs.Locked::input).toList()));
    }
  }

  /** Leaves the job failed with an input, waiting for one, finished by reuse, or with an engine. */
  void review(Job job, List<JobInputs.Locked> locked, Plan plan) {
    for (JobInputs.Locked each : locked) {
      Job other = each.job();
      if (each.rows() != null) {
        storages.use(job.id, each.storages());
      } else if (other != null && other.state.isDone()) {
        Failure cause = other.shownError();
        String ending = cause == null ? "was cancelled." : "failed with " + cause.code() + ".";
        job.fail(Failure.of(ErrorCode.INPUT_FAILED, "Its input " + other.id + " " + ending));
        job.stopped(List.of());
        return;
      } else {
        job.explainWait(
            "Waiting for " + (other == null ? "the new files of " : "") + each.input().id());
      }
    }
    rowsOf(locked).ifPresent(tables -> ready(job, tables, plan));
  }

  /** Empty unless all the inputs have their rows. */
  static Optional<List<StoredRows>> rowsOf(List<JobInputs.Locked> locked) {
    List<StoredRows> tables =
        locked.stream().map(JobInputs.Locked::rows).filter(Objects::nonNull).toList();
    return tables.size() == locked.size() ? Optional.of(tables) : Optional.empty();
  }

  Optional<EngineName> engineFor(Plan plan, EngineName requested, List<StoredRows> tables) {
    return engines.choose(plan instanceof Plan.OfStages ? requested : EngineName.YARN, tables);
  }

  private void ready(Job job, List<StoredRows> tables, Plan plan) {
    job.inputsReady(tables, plan.columns(), planning.jarHash(), planning.fingerprint(plan, tables));
    Optional<Job> earlier = reuse.earlierThan(job);
    if (earlier.isPresent() && readsUsersFiles(job, tables)) {
      // Routing first checks that the user's files are unchanged, outside any transaction.
      return;
    }
    if (earlier.isEmpty() || !reuse.apply(job, earlier.get())) {
      publishedAsItIs(job, tables, plan)
          .ifPresentOrElse(
              input -> job.takeInput(input, engines.choose(EngineName.AUTO, input.logicalBytes())),
              () ->
                  engineFor(plan, job.requestedEngine, tables)
                      .ifPresent(engine -> choose(job, engine)));
    }
  }

  private void choose(Job job, EngineName engine) {
    if (engine == EngineName.LOCAL && quickRuns.suit(job)) {
      job.chooseQuickRun();
    } else {
      job.choose(engine);
    }
  }

  /**
   * The input of a job that only publishes it in a folder. Publishing reads and checks every row,
   * so no copy need do that first.
   */
  private static Optional<StoredTable> publishedAsItIs(
      Job job, List<StoredRows> tables, Plan plan) {
    boolean toAFolder = job.output != null && job.output.path() != null;
    return toAFolder
            && job.requestedEngine == EngineName.AUTO
            && plan instanceof Plan.OfStages stages
            && stages.copiedInput().isPresent()
            && tables.get(stages.copiedInput().getAsInt()) instanceof StoredTable input
            && input.unpacked() != null
        ? Optional.of(input)
        : Optional.empty();
  }

  /**
   * Whether a run would open files that were found by path before this job was submitted, and so
   * may have changed.
   */
  private boolean readsUsersFiles(Job job, List<StoredRows> tables) {
    List<String> ids = job.inputIds();
    return IntStream.range(0, ids.size())
        .filter(i -> job.work == Work.PROGRAM || tables.get(i).readsInPlace())
        .anyMatch(
            i ->
                job.versionAt(i)
                    .map(read -> !read.followsFolder())
                    .orElseGet(
                        () ->
                            database.exists(
                                "select from dataset where id = ? and found is not null",
                                ids.get(i))));
  }
}
