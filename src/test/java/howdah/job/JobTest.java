package howdah.job;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.jobtype.TypeVersion;
import howdah.result.Result;
import howdah.run.Attempt;
import howdah.run.EngineName;
import howdah.run.Expectation;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.storage.StoredTable;
import howdah.testing.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
  private static final StoredTable ROWS =
      new StoredTable("st_1", List.of(), "rows", 0, 0, 0L, List.of(), null, null);
  private static final Outcome.Verified SUCCESS =
      new Outcome.Verified(ROWS, List.of(0L), true, Map.of(), "");

  /** In front of some transitions, it says that the job is to publish its result. */
  private static final String OUTPUT = "output:";

  private static final Outcome LOST = new Outcome.Lost("its node went", "");
  private static final Failure BROKEN = Failure.of(ErrorCode.TASK_FAILED, "It broke.");

  private static final Map<String, Predicate<Job>> TRANSITIONS =
      Map.ofEntries(
          Map.entry(
              "ready",
              job ->
                  job.inputsReady(List.of(ROWS), List.of(), "jar", "work")
                      && job.choose(EngineName.LOCAL)),
          Map.entry("unsized", job -> job.inputsReady(List.of(ROWS), List.of(), "jar", "work")),
          Map.entry("choose", job -> job.choose(EngineName.LOCAL)),
          Map.entry("startOver", job -> job.startOver("next jar", "other work")),
          Map.entry("reuse", job -> job.reuse(JobTest.EARLIER)),
          Map.entry("takeInput", job -> job.takeInput(ROWS, EngineName.LOCAL)),
          Map.entry("quick", Job::chooseQuickRun),
          Map.entry("quickRows", job -> job.endQuickRun(Optional.of(SUCCESS), Duration.ZERO)),
          Map.entry(
              "quickFailure",
              job ->
                  job.endQuickRun(
                      Optional.of(new Outcome.Failed(BROKEN, false, "")), Duration.ZERO)),
          Map.entry("quickNothing", job -> job.endQuickRun(Optional.empty(), Duration.ZERO)),
          Map.entry("moveToYarn", Job::moveToYarn),
          Map.entry("prepare", job -> job.prepare(engineAwaitedBy(job))),
          Map.entry("start", job -> job.start(attemptOf(job, true))),
          Map.entry(
              "observe", job -> job.observe(new Observation("Running", 0.5f, List.of(), null))),
          Map.entry("complete", job -> job.complete(SUCCESS)),
          Map.entry("drafted", job -> job.completePublishing(SUCCESS, true)),
          Map.entry("retryOrFail", job -> job.retryOrFail(LOST)),
          Map.entry("handBack", Job::handBack),
          Map.entry("loaded", job -> job.loaded(new Result(ROWS, "st_2", 0))),
          Map.entry("published", Job::published),
          Map.entry("fail", job -> job.fail(BROKEN)),
          Map.entry("cancel", Job::cancel),
          Map.entry("stopped", job -> job.stopped(List.of())));

  private static final Job EARLIER = after("ready prepare start complete loaded");

  private static EngineName engineAwaitedBy(Job job) {
    return job.nextAction == NextAction.START_ON_YARN ? EngineName.YARN : EngineName.LOCAL;
  }

  private static Attempt attemptOf(Job job, boolean last) {
    Expectation expected = new Expectation("compute", last, List.of(0), 1, 0, null, 1, null);
    return engineAwaitedBy(job) == EngineName.LOCAL
        ? new Attempt.Local("st_1", expected)
        : new Attempt.OnYarn("st_1", expected, "application_1", null, 0);
  }

  /** A job that asked for {@code auto}, after these transitions. */
  private static Job after(String transitions) {
    String output = transitions.startsWith(OUTPUT) ? "{path: '/out/a'}" : "null";
    JobRequest request =
        JobRequest.of(Client.parse("{type: 'select', input: 'ds_1', output: " + output + "}"));
    Job job =
        new Job(
            new Submission("owner", "owner", null, request),
            new TypeVersion("select", null),
            request.params(),
            new JobInputs.Named(List.of("ds_1"), List.of(), List.of(), null),
            request.output(),
            List.of(),
            START,
            Duration.ofSeconds(60));
    for (String name : StringUtils.split(transitions.replace(OUTPUT, ""))) {
      assertThat(TRANSITIONS.get(name).test(job)).as(name).isTrue();
    }
    return job;
  }

  private static List<Object> standingOf(Job job) {
    return Arrays.asList(
        job.state,
        job.nextAction,
        job.phase,
        job.progress,
        job.attempt,
        job.attempts,
        job.faults,
        job.error,
        job.jar,
        job.result());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                   | QUEUED     | AWAIT_INPUTS  | ready unsized fail cancel
          ready                                | QUEUED     | START_LOCALLY | startOver reuse moveToYarn prepare fail cancel
          ready moveToYarn                     | QUEUED     | START_ON_YARN | startOver reuse prepare fail cancel
          ready prepare                        | RUNNING    | START_LOCALLY | startOver moveToYarn prepare start fail cancel
          ready prepare start                  | RUNNING    | FOLLOW        | observe complete retryOrFail handBack fail cancel
          ready moveToYarn prepare start       | RUNNING    | FOLLOW        | observe complete retryOrFail fail cancel
          ready prepare start complete         | RUNNING    | LOAD          | loaded fail cancel
          ready prepare start fail             | RUNNING    | STOP          | stopped cancel
          ready prepare start cancel           | CANCELLING | STOP          | stopped
          ready prepare start complete loaded  | SUCCEEDED  | NONE          | ''
          ready reuse                          | SUCCEEDED  | NONE          | ''
          ready prepare fail stopped           | FAILED     | NONE          | ''
          ready prepare cancel stopped         | CANCELLED  | NONE          | ''
          cancel                               | CANCELLED  | NONE          | ''
          unsized                              | QUEUED     | CHOOSE_ENGINE | choose quick reuse takeInput fail cancel
          unsized quick                        | QUEUED     | RUN_QUICKLY   | quickRows quickFailure quickNothing fail cancel
          unsized quick quickRows              | SUCCEEDED  | NONE          | ''
          unsized quick quickFailure           | FAILED     | NONE          | ''
          unsized quick quickNothing           | QUEUED     | START_LOCALLY | startOver reuse moveToYarn prepare fail cancel
          output: unsized quick quickRows      | RUNNING    | CHOOSE_ENGINE | choose fail cancel
          output: ready reuse                  | QUEUED     | CHOOSE_ENGINE | choose fail cancel
          output: ready reuse choose           | QUEUED     | START_LOCALLY | moveToYarn prepare fail cancel
          output: ready prepare start complete loaded choose          | RUNNING   | START_LOCALLY | moveToYarn prepare start fail cancel
          output: ready reuse choose prepare start drafted            | RUNNING   | PUBLISH | published fail
          output: ready reuse choose prepare start drafted published  | SUCCEEDED | NONE    | ''
          """)
  void eachStandingAllowsSomeTransitionsAndIsUnchangedByTheRest(
      String path, State state, NextAction next, String allowed) {
    assertThat(standingOf(after(path))).startsWith(state, next);

    TRANSITIONS.forEach(
        (name, transition) -> {
          Job job = after(path);
          boolean made = transition.test(job);

          assertThat(made).as(name).isEqualTo(List.of(allowed.split(" ")).contains(name));
          if (!made) {
            assertThat(standingOf(job)).as(name).isEqualTo(standingOf(after(path)));
          }
        });
  }

  @Test
  void theSecondLostWorkerMovesAJobToYarnAndTheThirdLossFailsIt() {
    String lose = " prepare start retryOrFail";

    assertThat(after("ready" + lose).nextAction).isEqualTo(NextAction.START_LOCALLY);
    assertThat(after("ready" + lose.repeat(2)).nextAction).isEqualTo(NextAction.START_ON_YARN);
    assertThat(after("ready" + lose.repeat(3) + " stopped").error.code())
        .isEqualTo(ErrorCode.CLUSTER_FAULT);
  }

  @Test
  void anAttemptThatIsHandedBackDoesNotCount() {
    Job job = after("ready" + " prepare start handBack".repeat(5));

    assertThat(List.of(job.attempts, job.faults)).containsOnly(0);
    assertThat(job.nextAction).isEqualTo(NextAction.START_LOCALLY);
  }

  @Test
  void aJobHasNoResultUntilItIsPublishedAndNoTimeoutOnceItsFolderMayHaveAppeared() {
    Job job = after("output: ready reuse choose prepare start drafted");
    job.now = job.deadline;

    assertThat(job.checkDeadline()).isFalse();
    assertThat(job.result()).isNull();
    assertThat(job.published() && job.result() != null).isTrue();
  }

  @Test
  void theFirstCauseOfFailureIsKept() {
    Job job = after("ready prepare start fail");
    job.now = job.deadline;

    assertThat(job.checkDeadline()).isFalse();
    assertThat(job.error).isEqualTo(BROKEN);
  }

  @Test
  void aSmallLaterStageRunsLocallyWhileTheJobStillShowsYarn() {
    Job job = after("ready moveToYarn prepare");
    job.start(attemptOf(job, false));

    job.complete(SUCCESS);
    job.choose(EngineName.LOCAL);

    assertThat(job.nextAction).isEqualTo(NextAction.START_LOCALLY);
    assertThat(job.engine).isEqualTo(EngineName.YARN);
    assertThat(job.tables()).hasSize(2);
  }

  @Test
  void aLargeJobThatStartsOverDoesNotDoSoOnTheWorkerThatItsSortWasGiven() {
    Job job = after("ready moveToYarn prepare");
    job.start(attemptOf(job, false));
    job.complete(SUCCESS);
    job.choose(EngineName.LOCAL);

    job.startOver("next jar", "other work");

    assertThat(job.prepare(EngineName.LOCAL)).isFalse();
    assertThat(job.nextAction).isEqualTo(NextAction.START_ON_YARN);
  }
}
