package howdah.job;

import static java.util.Objects.requireNonNullElse;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.jobtype.Catalog;
import howdah.jobtype.JobTypes;
import howdah.jobtype.TypeVersion;
import howdah.jobtype.plan.Plan;
import howdah.publish.HiveTarget;
import howdah.publish.OutputRequest;
import howdah.publish.Targets;
import howdah.result.Result;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.settings.Settings;
import howdah.storage.Column;
import howdah.storage.Storages;
import howdah.table.TableName;
import howdah.table.Tables;
import howdah.webhook.Destinations;
import howdah.work.Database;
import howdah.work.Idempotency;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Accepts jobs. */
@Singleton
public class Submissions {
  @Schema(
      description =
          "What a job would give, and where it would run. The engine is auto if that depends on an unfinished input, or on how much of a large dataset of Parquet or ORC the job reads.")
  public record DryRun(
      List<Column.View> columns,
      EngineName engine,
      @Schema(description = "A line for each stage of its plan, in words that may change.")
          List<String> stages) {}

  /**
   * A job as it was accepted.
   *
   * @param memory roughly the heap that holding it takes
   * @param result completes soon, with the job's result if that is {@linkplain
   *     Result#needsNoReservation tiny}, and came by reuse or from a quick run on this replica
   */
  record Accepted(JobView job, long memory, CompletableFuture<Optional<Result>> result) {
    /**
     * Whether the call may hold the job while it waits. If so, its reservation is cut down to that.
     */
    boolean fitsWaitIn(Reservation reserved) {
      if (memory < StatusReader.SMALL_VIEW) {
        reserved.close();
        return true;
      }
      return reserved.tryChange(new Demand(WorkKind.WATCH, memory));
    }
  }

  /** A job in the transaction that accepts it. */
  private record Saved(
      JobView job, long memory, Optional<Result> result, Optional<QuickRuns.Reserved> run) {
    static Saved of(Job job, Optional<QuickRuns.Reserved> run) {
      return new Saved(
          JobView.of(job),
          job.descriptionMemory(),
          Optional.ofNullable(job.result()).filter(Result::needsNoReservation),
          run);
    }

    Accepted committed() {
      return new Accepted(
          job,
          memory,
          run.map(QuickRuns.Reserved::start)
              .orElseGet(() -> CompletableFuture.completedFuture(result)));
    }
  }

  /**
   * A request whose type has been found, and whose tables' versions are fixed.
   *
   * @param hive null unless its output is a table of the metastore
   */
  private record Resolved(TypeVersion type, JobInputs.Named inputs, @Nullable HiveTarget hive) {
    @Nullable OutputRequest outputOf(JobRequest request, Plan plan) {
      return hive == null ? request.output() : hive.outputFor(plan.columns());
    }
  }

  private final JobRepository rows;
  private final Jobs jobs;
  private final JobInputs inputs;
  private final Readying readying;
  private final EngineChooser engines;
  private final Database database;
  private final Storages storages;
  private final Targets targets;
  private final Tables tables;
  private final JobTypes types;
  private final Catalog catalog;
  private final Destinations destinations;
  private final Settings.Limits limits;
  private final QuickRuns quickRuns;

  Submissions(
      JobRepository rows,
      Jobs jobs,
      JobInputs inputs,
      Readying readying,
      EngineChooser engines,
      Database database,
      Storages storages,
      Targets targets,
      Tables tables,
      JobTypes types,
      Catalog catalog,
      Destinations destinations,
      Settings settings,
      QuickRuns quickRuns) {
    this.rows = rows;
    this.jobs = jobs;
    this.inputs = inputs;
    this.readying = readying;
    this.engines = engines;
    this.database = database;
    this.storages = storages;
    this.targets = targets;
    this.tables = tables;
    this.types = types;
    this.catalog = catalog;
    this.destinations = destinations;
    this.quickRuns = quickRuns;
    limits = settings.limits();
  }

  DryRun dryRun(String owner, JobRequest request, Reservation memory) {
    engines.check(request.engine());
    timeout(request);
    Resolved resolved = resolve(owner, request, memory);
    return database.inTurn(
        "jobs",
        owner,
        now -> {
          List<JobInputs.Locked> locked = inputs.lock(owner, resolved.inputs());
          Plan plan = plan(owner, resolved, request, locked, now);
          EngineName engine =
              Readying.rowsOf(locked)
                  .flatMap(ready -> readying.engineFor(plan, request.engine(), ready))
                  .orElse(request.engine());
          return new DryRun(Column.views(plan.columns()), engine, plan.descriptions());
        });
  }

  /**
   * An owner's submissions take turns, which settles racing retries and keeps the count of
   * unfinished jobs exact. A repeat returns the first job even if its type or its tables have
   * changed or gone, or that job has made its folder.
   */
  Accepted submit(Submission submission, Reservation memory) {
    String owner = submission.owner();
    JobRequest request = submission.request();
    engines.check(request.engine());
    Duration timeout = timeout(request);
    Resolved resolved;
    try {
      resolved = resolve(owner, request, memory);
    } catch (HowdahException refusal) {
      return database
          .inTurn("jobs", owner, now -> repeated(submission))
          .orElseThrow(() -> refusal)
          .committed();
    }
    return database
        .inTurn(
            "jobs",
            owner,
            now -> repeated(submission).orElseGet(() -> save(submission, resolved, now, timeout)))
        .committed();
  }

  private Saved save(Submission submission, Resolved resolved, Instant now, Duration timeout) {
    JobRequest request = submission.request();
    List<JobInputs.Locked> locked = inputs.lock(submission.owner(), resolved.inputs());
    Plan plan = plan(submission.owner(), resolved, request, locked, now);
    submission.checkColumns().accept(plan.columns());
    checkUnfinishedJobs(submission.owner());
    Job job =
        new Job(
            submission,
            resolved.type(),
            catalog.withDefaults(resolved.type(), request.params()),
            resolved.inputs(),
            resolved.outputOf(request, plan),
            plan.columns(),
            now,
            timeout);
    if (plan instanceof Plan.OfProgram run) {
      storages.use(job.id, run.program().jar().storage());
    }
    jobs.apply(job, unsaved -> readying.review(unsaved, locked, plan));
    Optional<QuickRuns.Reserved> run = quickRuns.reserve(job, plan);
    jobs.insert(job);
    return Saved.of(job, run);
  }

  private Optional<Saved> repeated(Submission submission) {
    Optional<Job> first = rows.firstWith(submission.owner(), submission.key());
    first.ifPresent(
        job -> Idempotency.checkRepeats(submission.request().hash(), job.requestHash, job.id));
    return first.map(job -> Saved.of(job, Optional.empty()));
  }

  /** Checks all that needs HDFS, and so cannot be part of a transaction. */
  private Resolved resolve(String owner, JobRequest request, Reservation memory) {
    Optional.ofNullable(request.notifyUrl()).ifPresent(destinations::check);
    OutputRequest output = request.output();
    HiveTarget hive =
        output == null || output.hive() == null ? null : targets.inMetastore(owner, output);
    if (output != null && output.table() == null) {
      targets.check(owner, hive == null ? output : hive.place());
    }
    TypeVersion type = types.resolve(owner, request.type());
    if (type.isProgram() && request.engine() == EngineName.LOCAL) {
      throw HowdahException.invalid("engine", "a program runs on YARN. Use auto or yarn.");
    }
    return new Resolved(type, inputs.name(owner, type, request, memory), hive);
  }

  private Plan plan(
      String owner,
      Resolved resolved,
      JobRequest request,
      List<JobInputs.Locked> locked,
      Instant now) {
    Plan plan =
        catalog.plan(
            resolved.type(),
            request.params(),
            locked.stream().map(JobInputs.Locked::input).toList(),
            requireNonNullElse(resolved.inputs().asOf(), now));
    OutputRequest output = resolved.outputOf(request, plan);
    if (output != null && output.table() != null) {
      tables.checkOutput(
          TableName.checked(owner, "output.table", output.table()),
          output.appends(),
          plan.columns());
    } else if (output != null) {
      output.check(plan.columns());
    }
    return plan;
  }

  private Duration timeout(JobRequest request) {
    long longest = limits.timeout().toSeconds();
    long seconds = requireNonNullElse(request.timeoutSeconds(), longest);
    if (seconds > longest) {
      throw HowdahException.overLimit("timeoutSeconds", "it is over the limit of " + longest + ".");
    }
    return Duration.ofSeconds(seconds);
  }

  private void checkUnfinishedJobs(String owner) {
    if (database.exists(
        "select from job where owner = ? and not done offset ?",
        owner,
        limits.unfinishedJobs() - 1)) {
      throw new HowdahException(
          ErrorCode.TOO_MANY_JOBS,
          "You are at the limit of "
              + limits.unfinishedJobs()
              + " unfinished jobs. Wait for some, or cancel them.");
    }
  }
}
