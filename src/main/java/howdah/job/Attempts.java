package howdah.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.mapreduce.pass.Count;
import howdah.plan.Catalog;
import howdah.plan.Input;
import howdah.plan.Plan;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.run.JobJar;
import howdah.run.LocalEngine;
import howdah.run.Outcome;
import howdah.run.Outputs;
import howdah.run.ResourceManager;
import howdah.run.Step;
import howdah.run.YarnEngine;
import howdah.table.Column;
import howdah.table.Storages;
import howdah.table.Table;
import howdah.work.Lease;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Starts a job's next attempt, follows it, and records what came of it. */
@Singleton
class Attempts {
  /**
   * The progress of a job that has only its loading left, and of one that has its sort left too.
   */
  static final double COMPUTED = 0.9;

  private static final double UNSORTED = 0.7;
  private static final int MOST_FAULTS = 3;

  /** After this, YARN may have known the application and forgotten it. */
  private static final Duration SEND_WINDOW = Duration.ofSeconds(60);

  private static final Duration YOUNG = Duration.ofSeconds(60);
  private static final Duration YOUNG_POLL = Duration.ofMillis(100);
  private static final Duration POLL = Duration.ofSeconds(1);

  private final Jobs jobs;
  private final Submissions submissions;
  private final Catalog catalog;
  private final EngineChooser engines;
  private final LocalEngine local;
  private final YarnEngine yarn;
  private final ResourceManager resourceManager;
  private final Outputs outputs;
  private final Storages storages;
  private final JobJar jar;

  Attempts(
      Jobs jobs,
      Submissions submissions,
      Catalog catalog,
      EngineChooser engines,
      LocalEngine local,
      YarnEngine yarn,
      ResourceManager resourceManager,
      Outputs outputs,
      Storages storages,
      JobJar jar) {
    this.jobs = jobs;
    this.submissions = submissions;
    this.catalog = catalog;
    this.engines = engines;
    this.local = local;
    this.yarn = yarn;
    this.resourceManager = resourceManager;
    this.outputs = outputs;
    this.storages = storages;
    this.jar = jar;
  }

  Job start(Lease lease, Job job) {
    List<Table> inputs = requireNonNull(job.inputs);
    Plan plan =
        catalog.plan(
            job.type,
            job.parameters(),
            IntStream.range(0, inputs.size())
                .mapToObj(i -> new Input(job.inputIds().get(i), inputs.get(i).columns()))
                .toList());
    if (!jar.hash().equals(job.jar)) {
      return jobs.update(lease, upgraded -> startOver(upgraded, plan));
    }
    storages.checkWritable(); // An outage must use up neither attempts nor storage.
    Step step =
        job.unsorted == null
            ? new Step(job.id, plan.pass(), plan.sort(), inputs, Storages.newId())
            : new Step(
                job.id, requireNonNull(plan.sort()), null, job.passInputs(), Storages.newId());
    Supplier<Optional<Job>> here = () -> local.withWorker(() -> runLocally(lease, step));
    if (job.engine == EngineName.LOCAL) {
      return here.get()
          .orElseGet(() -> jobs.update(lease, waiting -> waiting.waitFor(EngineName.LOCAL)));
    }
    // A small result is put in order here if a worker is free: no application is worth that.
    boolean smallSort =
        job.unsorted != null
            && job.faults == 0
            && engines.choose(EngineName.AUTO, job.passInputs()) == EngineName.LOCAL;
    return (smallSort ? here.get() : Optional.<Job>empty()).orElseGet(() -> stage(lease, step));
  }

  /** No result mixes the code of two releases, so what another has done so far is dropped. */
  private void startOver(Job job, Plan plan) {
    if (!Column.views(plan.columns()).equals(Column.views(job.columns))) {
      throw new HowdahException(
          ErrorCode.CLUSTER_FAULT,
          "Howdah was upgraded, and this job would now have other columns. Submit it again.");
    }
    submissions.pin(job, plan);
    job.unsorted = null;
  }

  private Job runLocally(Lease lease, Step step) {
    Optional<Outcome> outcome =
        local.run(
            step,
            new LocalEngine.Watcher() {
              @Override
              public void starting(Attempt attempt) {
                jobs.update(
                    lease,
                    job -> {
                      storages.create(step.storage(), job.id);
                      record(job, attempt, "Running on the local engine");
                    });
              }

              @Override
              public boolean running(float progress) {
                return !jobs.update(
                        lease, job -> report(job, "Running on the local engine", progress))
                    .mustStop();
              }
            });
    Job job = jobs.read(lease);
    return outcome.isPresent() && job.attempt != null
        ? conclude(lease, job, job.attempt, outcome.get())
        : job;
  }

  private Job stage(Lease lease, Step step) {
    int processors =
        resourceManager.processors(); // Before any storage is made, in case YARN is away.

    jobs.update(
        lease,
        job -> {
          storages.create(step.storage(), job.id);
          report(job, "Staging for YARN", 0);
        });
    Attempt attempt = yarn.stage(step, Math.max(1, processors));
    return jobs.update(
        lease,
        job -> {
          job.applicationId = attempt.applicationId();
          job.yarn = null;
          record(job, attempt, "Submitting to YARN");
        });
  }

  private void record(Job job, Attempt attempt, String phase) {
    job.attempt = attempt.recordedAt(job.now);
    job.attempts++;
    report(job, phase, 0);
    jobs.log(
        job,
        "Attempt "
            + job.attempts
            + " starts "
            + (attempt.applicationId() == null
                ? "on the local engine."
                : "as " + attempt.applicationId() + "."));
  }

  private static void report(Job job, String phase, float progress) {
    double from = job.unsorted == null ? 0 : UNSORTED;
    double to = job.attempt == null || job.attempt.last() ? COMPUTED : UNSORTED;
    job.report(phase, from + (to - from) * progress);
  }

  /** Looks once at an attempt that was recorded, by this replica or another. */
  Job follow(Lease lease, Job job, Attempt attempt) {
    if (attempt.applicationId() == null) {
      return conclude(
          lease,
          job,
          attempt,
          new Outcome.Lost(
              "the replica that ran it stopped, or lost touch with PostgreSQL or HDFS", ""));
    }
    Duration age = Duration.between(Instant.ofEpochMilli(attempt.recordedAtMillis()), job.now);
    Optional<Application> found = resourceManager.find(attempt.applicationId());
    if (found.isEmpty()) {
      boolean sendable = attempt.submission() != null && age.compareTo(SEND_WINDOW) < 0;
      Optional<Outcome> outcome =
          sendable ? yarn.send(attempt) : Optional.of(yarn.outcomeOfUnknown(attempt));
      return outcome.isPresent()
          ? conclude(lease, job, attempt, outcome.get())
          : jobs.update(lease, sent -> sent.attempt = attempt.known());
    }
    Application application = found.get();
    Job polled =
        jobs.update(
            lease,
            each -> {
              each.attempt = attempt.known();
              each.yarn = application.status();
              report(each, application.phase(), application.isOver() ? 0 : application.progress());
            });
    if (application.isOver()) {
      return conclude(lease, polled, attempt, yarn.outcome(attempt, application));
    }
    Threads.pause(age.compareTo(YOUNG) < 0 ? YOUNG_POLL : POLL);
    return polled;
  }

  private Job conclude(Lease lease, Job job, Attempt attempt, Outcome reported) {
    Optional<Table> output =
        reported instanceof Outcome.Succeeded success
            ? outputs.verify(attempt, job.passInputs(), success.counters())
            : Optional.empty();
    Outcome outcome =
        reported instanceof Outcome.Succeeded && output.isEmpty()
            ? new Outcome.Lost("its output does not match its own counters", reported.log())
            : reported;
    return jobs.update(
        lease,
        ended -> {
          ended.attempt = null;
          String title = "Attempt " + ended.attempts;
          if (outcome instanceof Outcome.Succeeded success) {
            jobs.log(
                ended,
                title + " wrote " + output.orElseThrow().rowCount() + " rows.\n" + outcome.log());
            keep(ended, attempt, output.orElseThrow(), success.counters());
          } else if (outcome instanceof Outcome.Lost lost) {
            jobs.log(ended, title + " was lost: " + lost.reason() + "\n" + outcome.log());
            retry(
                ended,
                Failure.of(
                    ErrorCode.CLUSTER_FAULT,
                    "The cluster lost "
                        + MOST_FAULTS
                        + " attempts. The last time, "
                        + lost.reason()),
                true);
          } else if (outcome instanceof Outcome.Failed failed) {
            jobs.log(ended, title + " failed.\n" + outcome.log());
            // What is too much for the local worker may suit YARN.
            retry(
                ended,
                failed.failure(),
                failed.failure().code() == ErrorCode.TASK_FAILED
                    && ended.engine == EngineName.LOCAL
                    && ended.requestedEngine == EngineName.AUTO);
          }
        });
  }

  private static void retry(Job job, Failure failure, boolean worthIt) {
    if (!worthIt || ++job.faults >= MOST_FAULTS) {
      job.error = failure;
    } else {
      boolean toYarn =
          job.requestedEngine == EngineName.AUTO
              && (job.faults > 1 || failure.code() == ErrorCode.TASK_FAILED);
      job.waitFor(toYarn ? EngineName.YARN : requireNonNull(job.engine));
    }
  }

  private static void keep(
      Job job, Attempt attempt, Table rows, Map<String, Map<String, Long>> counters) {
    boolean sort = job.unsorted != null;
    ObjectNode all = StoredJson.parse(sort ? job.counters : "{}");
    counters.forEach(
        (group, values) -> values.forEach(all.putObject(sort ? "sort." + group : group)::put));
    job.counters = all.toString();
    ToLongFunction<Count> ofFirstPass = count -> all.path(Count.GROUP).path(count.name()).asLong();
    job.counts =
        new JobView.Counts(
            ofFirstPass.applyAsLong(Count.READ),
            ofFirstPass.applyAsLong(Count.FILTERED),
            rows.rowCount(),
            job.withId == null ? null : ofFirstPass.applyAsLong(Count.UNMATCHED));
    job.faults = 0;
    if (attempt.last()) {
      job.output = rows.asResult(job.columns, requireNonNull(job.fingerprint));
      job.computedAt = job.now;
    } else {
      job.unsorted = rows;
      job.report("Waiting to sort the rows", UNSORTED);
    }
  }
}
