package howdah.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.admission.Reservation;
import howdah.dataset.Datasets;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.jobtype.Catalog;
import howdah.jobtype.JobTypes;
import howdah.jobtype.TypeVersion;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.publish.Targets;
import howdah.result.Result;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.settings.Settings;
import howdah.storage.Column;
import howdah.storage.Storages;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.webhook.Destinations;
import howdah.work.Database;
import howdah.work.Idempotency;
import howdah.work.Leased;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Accepts jobs, and readies each for an engine once its inputs are there. */
@Singleton
public class Submissions {
  private static final int INPUTS_WITHIN_BASE_MEMORY = 2;

  @Schema(
      description =
          "What a job would give, and where it would run. The engine is auto if that depends on an unfinished input, or on how much of a large dataset of Parquet or ORC the job reads.")
  public record DryRun(
      List<Column.View> columns,
      EngineName engine,
      @Schema(description = "A line for each stage of its plan, in words that may change.")
          List<String> stages) {}

  /** A job as it was accepted, and roughly the heap that holding it takes. */
  record Accepted(JobView job, long memory) {}

  /** An input under a lock that keeps it from being deleted. An unfinished job has no table yet. */
  private record LockedInput(Input input, @Nullable StoredRows table, @Nullable Job job) {}

  /** A request whose type has been found, whose inputs are locked, and that has a plan. */
  private record Checked(
      TypeVersion type, List<String> otherInputs, List<LockedInput> inputs, Plan plan) {}

  private final JobRepository rows;
  private final Jobs jobs;
  private final Datasets datasets;
  private final Planning planning;
  private final Reuse reuse;
  private final EngineChooser engines;
  private final Database database;
  private final Storages storages;
  private final Targets targets;
  private final JobTypes types;
  private final Catalog catalog;
  private final Destinations destinations;
  private final Settings.Limits limits;

  Submissions(
      JobRepository rows,
      Jobs jobs,
      Datasets datasets,
      Planning planning,
      Reuse reuse,
      EngineChooser engines,
      Database database,
      Storages storages,
      Targets targets,
      JobTypes types,
      Catalog catalog,
      Destinations destinations,
      Settings settings) {
    this.rows = rows;
    this.jobs = jobs;
    this.datasets = datasets;
    this.planning = planning;
    this.reuse = reuse;
    this.engines = engines;

    this.database = database;
    this.storages = storages;
    this.targets = targets;
    this.types = types;
    this.catalog = catalog;
    this.destinations = destinations;
    limits = settings.limits();
  }

  DryRun dryRun(String owner, JobRequest request, Reservation memory) {
    engines.check(request.engine());
    timeout(request);
    checkDestinations(owner, null, request);
    return database.inTurn(
        "jobs",
        owner,
        now -> {
          Checked checked = check(owner, request, memory);
          EngineName engine =
              tables(checked.inputs())
                  .flatMap(tables -> engineFor(checked.plan(), request.engine(), tables))
                  .orElse(request.engine());
          return new DryRun(
              Column.views(checked.plan().columns()), engine, checked.plan().descriptions());
        });
  }

  /**
   * An owner's submissions take turns, which settles racing retries and keeps the count of
   * unfinished jobs exact. A repeat returns the first job even if its type has changed or gone.
   */
  Accepted submit(Caller caller, @Nullable String key, JobRequest request, Reservation memory) {
    String owner = caller.owner();
    engines.check(request.engine());
    Duration timeout = timeout(request);
    checkDestinations(owner, key, request);
    return database.inTurn(
        "jobs",
        owner,
        now -> {
          Optional<Job> first = rows.firstWith(owner, key);
          if (first.isPresent()) {
            Idempotency.checkRepeats(request.hash(), first.get().requestHash, first.get().id);
            return accepted(first.get());
          }
          Checked checked = check(owner, request, memory);
          Plan plan = checked.plan();
          checkUnfinishedJobs(owner);
          Job job =
              new Job(
                  caller,
                  key,
                  request,
                  checked.type(),
                  catalog.withDefaults(checked.type(), request.params()),
                  checked.otherInputs(),
                  plan.columns(),
                  now,
                  timeout);
          rows.persistAndFlush(job);
          if (plan instanceof Plan.OfProgram run) {
            storages.use(job.id, run.program().jar().storage());
          }
          return accepted(jobs.change(job, saved -> review(saved, checked.inputs(), plan)));
        });
  }

  private Checked check(String owner, JobRequest request, Reservation memory) {
    TypeVersion type = types.resolve(owner, request.type());
    if (type.isProgram() && request.engine() == EngineName.LOCAL) {
      throw HowdahException.invalid("engine", "a program runs on YARN. Use auto or yarn.");
    }
    List<String> others = catalog.otherInputs(type, request.input() != null, request.params());
    List<String> ids = Stream.concat(Stream.ofNullable(request.input()), others.stream()).toList();
    memory.requireAtLeast(memoryFor(owner, ids));
    List<LockedInput> inputs = lock(owner, ids);
    Plan plan = catalog.plan(type, request.params(), described(inputs));
    Optional.ofNullable(request.output()).ifPresent(output -> output.check(plan.columns()));
    return new Checked(type, others, inputs, plan);
  }

  /** The heap for the inputs' descriptions, or 0 if a submission's base memory covers them. */
  private long memoryFor(String owner, List<String> ids) {
    String sizes =
        "select sum(size) from (select id, owner, size from dataset union all select id, owner, size from job) it where owner = ? and id = any (?)";
    return ids.size() <= INPUTS_WITHIN_BASE_MEMORY
        ? 0
        : Leased.MEMORY_PER_BYTE
            * database
                .query(sizes, row -> row.getLong(1), owner, ids.toArray(String[]::new))
                .get(0);
  }

  private Optional<EngineName> engineFor(Plan plan, EngineName requested, List<StoredRows> tables) {
    return engines.choose(plan instanceof Plan.OfStages ? requested : EngineName.YARN, tables);
  }

  /** Within a transaction that has locked the job: looks again at inputs that were not finished. */
  void reviewInputs(Job job) {
    if (job.nextAction == NextAction.AWAIT_INPUTS) {
      List<LockedInput> inputs = lock(job.owner, job.inputIds());
      review(job, inputs, planning.plan(job, described(inputs)));
    }
  }

  /** Checks the webhook and output path. A repeat passes: its job may have made that folder. */
  private void checkDestinations(String owner, @Nullable String key, JobRequest request) {
    try {
      Optional.ofNullable(request.notifyUrl()).ifPresent(destinations::check);
      Optional.ofNullable(request.output()).ifPresent(output -> targets.check(owner, output));
    } catch (HowdahException refusal) {
      if (database.inTransaction(() -> rows.firstWith(owner, key)).isEmpty()) {
        throw refusal;
      }
    }
  }

  private Accepted accepted(Job job) {
    return new Accepted(JobView.of(job), jobs.descriptionMemory(job.owner, job.id));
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

  private List<LockedInput> lock(String owner, List<String> ids) {
    List<LockedInput> inputs = new ArrayList<>();
    for (String id : ids) {
      if (id.startsWith("job_")) {
        Job job = rows.owned(owner, id, LockModeType.PESSIMISTIC_READ);
        Result result = job.result();
        inputs.add(
            result == null
                ? new LockedInput(new Input(id, job.columns()), null, job)
                : new LockedInput(Input.of(id, result.table()), result.table(), job));
      } else {
        StoredTable table = datasets.lockAsInput(owner, id);
        inputs.add(new LockedInput(Input.of(id, table), table, null));
      }
    }
    return inputs;
  }

  private static List<Input> described(List<LockedInput> inputs) {
    return inputs.stream().map(LockedInput::input).toList();
  }

  private static Optional<List<StoredRows>> tables(List<LockedInput> inputs) {
    List<StoredRows> tables =
        inputs.stream().map(LockedInput::table).filter(Objects::nonNull).toList();
    return tables.size() == inputs.size() ? Optional.of(tables) : Optional.empty();
  }

  /** Leaves the job failed with an input, waiting for one, finished by reuse, or with an engine. */
  private void review(Job job, List<LockedInput> inputs, Plan plan) {
    for (LockedInput each : inputs) {
      if (each.table() != null) {
        each.table().segments().forEach(segment -> storages.use(job.id, segment.storage()));
      } else if (requireNonNull(each.job()).state.isDone()) {
        Failure cause = each.job().state == State.FAILED ? each.job().error : null;
        String ending = cause == null ? "was cancelled." : "failed with " + cause.code() + ".";
        job.fail(
            Failure.of(ErrorCode.INPUT_FAILED, "Its input " + each.input().id() + " " + ending));
        job.stopped(List.of());
        return;
      } else {
        job.explainWait("Waiting for " + each.input().id());
      }
    }
    tables(inputs).ifPresent(tables -> ready(job, tables, plan));
  }

  private void ready(Job job, List<StoredRows> tables, Plan plan) {
    job.inputsReady(tables, planning.jarHash(), planning.fingerprint(plan, tables));
    if (reuse.earlierThan(job).isPresent() && readsUsersFiles(job, tables)) {
      // Routing first checks that the user's files are unchanged, outside any transaction.
      return;
    }
    if (!reuse.apply(job)) {
      publishedAsItIs(job, tables, plan)
          .ifPresentOrElse(
              input -> job.takeInput(input, engines.choose(EngineName.AUTO, input.logicalBytes())),
              () -> engineFor(plan, job.requestedEngine, tables).ifPresent(job::choose));
    }
  }

  /**
   * The input of a job that only publishes it. Publishing reads and checks every row, so no copy
   * need do that first.
   */
  private static Optional<StoredTable> publishedAsItIs(
      Job job, List<StoredRows> tables, Plan plan) {
    return job.output != null
            && job.requestedEngine == EngineName.AUTO
            && plan instanceof Plan.OfStages stages
        ? stages.copiedInput().stream()
            .mapToObj(tables::get)
            .filter(StoredTable.class::isInstance)
            .map(StoredTable.class::cast)
            .filter(input -> input.unpacked() != null)
            .findFirst()
        : Optional.empty();
  }

  /** Whether a run would open files that were found by path, and so may have changed. */
  private boolean readsUsersFiles(Job job, List<StoredRows> tables) {
    List<String> ids = job.inputIds();
    return IntStream.range(0, ids.size())
        .filter(i -> job.work == Work.PROGRAM || tables.get(i).readsInPlace())
        .anyMatch(
            i ->
                database.exists(
                    "select from dataset where id = ? and found is not null", ids.get(i)));
  }
}
