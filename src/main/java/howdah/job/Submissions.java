package howdah.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.dataset.Datasets;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.http.Idempotency;
import howdah.plan.Catalog;
import howdah.plan.Input;
import howdah.plan.Plan;
import howdah.result.Result;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.run.JobJar;
import howdah.settings.Settings;
import howdah.table.Column;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.text.Ids;
import howdah.work.Database;
import howdah.work.Turns;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Accepts jobs, and readies each for an engine once its inputs are there. */
@Singleton
class Submissions {
  @Schema(
      description =
          "What a job would give, and where it would run. The engine is auto if that depends on an unfinished input.")
  public record DryRun(List<Column.View> columns, EngineName engine) {}

  /** An input under a lock that keeps it from being deleted. An unfinished job has no table yet. */
  private record LockedInput(Input input, @Nullable Table table, @Nullable Job job) {}

  private final JobRepository rows;
  private final Jobs jobs;
  private final Datasets datasets;
  private final Catalog catalog;
  private final EngineChooser engines;
  private final JobJar jar;
  private final Database database;
  private final Turns turns;
  private final Storages storages;
  private final Settings.Limits limits;

  Submissions(
      JobRepository rows,
      Jobs jobs,
      Datasets datasets,
      Catalog catalog,
      EngineChooser engines,
      JobJar jar,
      Database database,
      Turns turns,
      Storages storages,
      Settings settings) {
    this.rows = rows;
    this.jobs = jobs;
    this.datasets = datasets;
    this.catalog = catalog;
    this.engines = engines;
    this.jar = jar;
    this.database = database;
    this.turns = turns;
    this.storages = storages;
    limits = settings.limits();
  }

  DryRun dryRun(String owner, JobRequest request) {
    Job job = describe(owner, request);
    timeout(request);
    return turns.take(
        "jobs",
        owner,
        now -> {
          List<LockedInput> sources = lockSources(job);
          return new DryRun(
              Column.views(plan(job, sources).columns()),
              tables(sources)
                  .map(tables -> engines.choose(request.engine(), tables))
                  .orElse(request.engine()));
        });
  }

  /** An owner's submissions take turns, which settles racing retries and keeps the quota exact. */
  Job submit(String owner, @Nullable String key, JobRequest request) {
    Job job = describe(owner, request);
    job.idempotencyKey = key;
    Duration timeout = timeout(request);
    return turns.take(
        "jobs",
        owner,
        now -> {
          job.now = now;
          Optional<Job> first = rows.firstWith(owner, key);
          if (first.isPresent()) {
            new Idempotency(key, job.requestHash)
                .checkRepeats(first.get().requestHash, first.get().id);
            return first.get();
          }
          List<LockedInput> sources = lockSources(job);
          Plan plan = plan(job, sources);
          checkQuota(owner);
          job.columns = plan.columns();
          job.createdAt = job.now;
          job.deadline = job.now.plus(timeout);
          rows.persistAndFlush(job);
          ready(job, sources, plan);
          return job;
        });
  }

  /** Within a transaction that has locked the job: looks again at inputs that were not finished. */
  void readyAgain(Job job) {
    List<LockedInput> sources = lockSources(job);
    ready(job, sources, plan(job, sources));
  }

  private Job describe(String owner, JobRequest request) {
    engines.check(request.engine());
    Job job = new Job();
    job.id = Ids.next("job");
    job.owner = owner;
    job.requestHash = request.hash();
    job.type = request.type();
    job.inputId = request.input();
    job.withId = request.with();
    job.params = request.params().toString();
    job.requestedEngine = request.engine();
    job.reuse = request.reuse();
    return job;
  }

  private Duration timeout(JobRequest request) {
    long longest = limits.timeout().toSeconds();
    long seconds = requireNonNullElse(request.timeoutSeconds(), longest);
    if (seconds > longest) {
      throw HowdahException.overLimit("timeoutSeconds", "it is over the limit of " + longest + ".");
    }
    return Duration.ofSeconds(seconds);
  }

  private void checkQuota(String owner) {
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

  private List<LockedInput> lockSources(Job job) {
    List<LockedInput> sources = new ArrayList<>();
    for (String id : job.inputIds()) {
      if (id.startsWith("job_")) {
        Job input = rows.owned(job.owner, id, LockModeType.PESSIMISTIC_READ);
        sources.add(
            new LockedInput(
                new Input(id, input.columns),
                input.result == null ? null : input.result.table(),
                input));
      } else {
        Table table = datasets.lockAsInput(job.owner, id);
        sources.add(new LockedInput(new Input(id, table.columns()), table, null));
      }
    }
    return sources;
  }

  private Plan plan(Job job, List<LockedInput> sources) {
    return catalog.plan(
        job.type, job.parameters(), sources.stream().map(LockedInput::input).toList());
  }

  private static Optional<List<Table>> tables(List<LockedInput> sources) {
    List<Table> tables = sources.stream().map(LockedInput::table).filter(Objects::nonNull).toList();
    return tables.size() == sources.size() ? Optional.of(tables) : Optional.empty();
  }

  /** Leaves the job failed with an input, waiting for one, finished by reuse, or with an engine. */
  private void ready(Job job, List<LockedInput> sources, Plan plan) {
    for (LockedInput source : sources) {
      if (source.table() != null) {
        storages.use(job.id, source.table().storage());
      } else if (requireNonNull(source.job()).state.isDone()) {
        Failure cause = source.job().state == State.FAILED ? source.job().error : null;
        String ending = cause == null ? "was cancelled." : "failed with " + cause.code() + ".";
        jobs.fail(
            job,
            Failure.of(ErrorCode.INPUT_FAILED, "Its input " + source.input().id() + " " + ending));
        return;
      } else {
        job.phase = "Waiting for " + source.input().id();
      }
    }
    tables(sources).ifPresent(tables -> start(job, tables, plan));
  }

  private void start(Job job, List<Table> tables, Plan plan) {
    job.inputs = tables;
    job.readyAt = job.now;
    job.waitFor(engines.choose(job.requestedEngine, tables));
    String fingerprint = pin(job, plan);
    Job earlier = job.reuse ? rows.reusable(job.owner, fingerprint).orElse(null) : null;
    if (earlier != null && earlier.result != null) {
      earlier.result.storages().forEach(storage -> storages.use(job.id, storage));
      job.result =
          new Result(
              earlier.result.table().asResult(job.columns, fingerprint),
              earlier.result.blocks(),
              earlier.result.storedRows());
      job.counts = earlier.counts;
      job.counters = earlier.counters;
      job.reusedFrom = earlier.id;
      job.startedAt = job.now;
      jobs.log(job, "Took the result of " + earlier.id + ".");
      jobs.finish(job, State.SUCCEEDED);
    }
  }

  /** Records which job code does the work, and returns the work's fingerprint. */
  String pin(Job job, Plan plan) {
    String fingerprint =
        Ids.hash(
            jar.hash(),
            plan.fingerprint(),
            requireNonNull(job.inputs).stream().map(Table::fingerprint).toList());
    job.jar = jar.hash();
    job.fingerprint = fingerprint;
    return fingerprint;
  }
}
