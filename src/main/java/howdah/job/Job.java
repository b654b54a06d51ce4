package howdah.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.jobtype.Catalog;
import howdah.jobtype.TypeVersion;
import howdah.publish.OutputRequest;
import howdah.result.Result;
import howdah.run.Application;
import howdah.run.ApplicationStatus;
import howdah.run.Attempt;
import howdah.run.EngineName;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.run.RetryPolicy;
import howdah.storage.Column;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.table.Privacy;
import howdah.table.TableVersion;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.webhook.Notification;
import howdah.work.Leased;
import howdah.work.StoredAsJson;
import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.Transient;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.LazyGroup;
import org.jspecify.annotations.Nullable;

/**
 * A job's row, and its state transitions. A transition that no longer applies changes nothing and
 * returns false, as when a cancellation came first.
 *
 * <p>The fields that can be megabytes are lazy, and must be read within a transaction. Polling and
 * updating a job never reads them.
 */
@Entity
@DynamicUpdate
class Job extends Leased {
  /** The progress of a job that has only its loading left. */
  private static final double COMPUTED = 0.9;

  String type = "";
  @Nullable Integer typeVersion;

  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("definition")
  @StoredAsJson
  private TypeVersion.@Nullable Defined definition;

  @Nullable String inputId;
  @Basic List<String> otherInputIds = List.of();
  @Basic @StoredAsJson List<VersionRead> versions = List.of();

  /** The datasets that are still reading its tables' folders. */
  @Basic private List<String> awaitedIds = List.of();

  /** The rows of each of its {@link #versions}, until all its inputs are ready. */
  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("versions")
  @StoredAsJson
  private List<TableVersion> heldVersions = List.of();

  @Enumerated(EnumType.STRING)
  EngineName requestedEngine = EngineName.AUTO;

  boolean reuse;
  Instant deadline = Instant.EPOCH;

  /** Null if it is the time of its submission. */
  private @Nullable Instant asOf;

  @StoredAsJson @Nullable OutputRequest output;

  @Basic @StoredAsJson Map<String, String> labels = Map.of();

  @Nullable String notifyUrl;

  /** The token's subject, or the key's owner. Storage format 2 has no subjects. */
  @Nullable String submittedBy;

  private @Nullable Long expiresAfterSeconds;
  @Nullable Instant expiresAt;

  /** The webhook's status, which changes after the job is done: see {@link Jobs#noteDelivery}. */
  @StoredAsJson @Nullable Notification notification;

  /** JSON, as it was sent. With the inputs' columns, it gives the plan. */
  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("request")
  private String params = "{}";

  /** The same with its type's defaults filled in, or null if that adds nothing. */
  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("request")
  private @Nullable String effectiveParams;

  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("request")
  @StoredAsJson
  private List<Column> columns = List.of();

  /** Empty until all inputs are ready, and again once the job has its result or has ended. */
  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("inputs")
  @StoredAsJson
  private List<StoredRows> inputs = List.of();

  @Basic(fetch = FetchType.LAZY)
  @LazyGroup("result")
  @StoredAsJson
  private @Nullable Result result;

  @Enumerated(EnumType.STRING)
  State state = State.QUEUED;

  @Enumerated(EnumType.STRING)
  Work work = Work.QUERY;

  @Enumerated(EnumType.STRING)
  NextAction nextAction = NextAction.AWAIT_INPUTS;

  String phase = "";
  double progress;

  /** The value of {@code progress} when the latest attempt started. */
  private double progressBefore;

  /** Where the main part of the work is done. It is null until one is chosen. */
  @Enumerated(EnumType.STRING)
  @Nullable EngineName engine;

  /** Identifies the inputs, the plan and the job code, if the result may be reused. */
  @Nullable String fingerprint;

  /** The hash of the job code that the work so far was done by. */
  @Nullable String jar;

  @StoredAsJson @Nullable Attempt attempt;

  /** What each successful attempt wrote. When the job is to be loaded, the last is its result. */
  @Basic @StoredAsJson List<StoredTable> stageOutputs = List.of();

  int attempts;

  /** How many attempts at the current stage have gone wrong. */
  int faults;

  @Nullable String applicationId;

  @StoredAsJson @Nullable ApplicationStatus yarn;

  @Basic @StoredAsJson List<ListedApplication> applications = List.of();

  @StoredAsJson @Nullable RowCounts counts;

  /** JSON. It is most of a status answer, and is passed on without being parsed. */
  String counters = "{}";

  @Nullable String reusedFrom;

  /** On an unfinished job, why it will fail once nothing of it runs. */
  @StoredAsJson @Nullable Failure error;

  /** When it last began to wait for an engine. */
  @Nullable Instant readyAt;

  @Nullable Instant startedAt;
  @Nullable Instant computedAt;
  @Nullable Instant finishedAt;

  /** Text that {@link Jobs} has yet to add to the row's log. */
  @Transient final StringBuilder unsavedLog = new StringBuilder();

  Job() {}

  Job(
      Submission submission,
      TypeVersion version,
      JsonNode withDefaults,
      JobInputs.Named named,
      @Nullable OutputRequest output,
      List<Column> columns,
      Instant now,
      Duration timeout) {
    JobRequest request = submission.request();
    id = Ids.next("job");
    owner = submission.owner();
    submittedBy = submission.subject();
    idempotencyKey = submission.key();
    asOf = named.asOf();
    requestHash = request.hash();
    type = version.name();
    definition = version.defined();
    typeVersion = definition == null ? null : definition.version();
    work = version.isProgram() ? Work.PROGRAM : Work.QUERY;
    inputId = request.input();
    otherInputIds = named.ids().stream().skip(inputId == null ? 0 : 1).toList();
    versions = named.versions();
    heldVersions = named.held();
    awaitedIds = heldVersions.stream().map(TableVersion::awaited).filter(Objects::nonNull).toList();
    params = request.params().toString();
    effectiveParams = withDefaults.equals(request.params()) ? null : withDefaults.toString();
    expiresAfterSeconds = submission.expiresAfterSeconds();
    requestedEngine = request.engine();
    reuse = request.reuse();
    this.output = output;
    labels = request.labels();
    notifyUrl = request.notifyUrl();
    notification = notifyUrl == null ? null : Notification.NOT_SENT;
    this.columns = columns;
    this.now = now;
    createdAt = now;
    deadline = now.plus(timeout);
  }

  List<String> inputIds() {
    return Stream.concat(Stream.ofNullable(inputId), otherInputIds.stream()).toList();
  }

  /** While it waits for its inputs. */
  JobInputs.Named namedInputs() {
    return new JobInputs.Named(inputIds(), versions, heldVersions, asOf);
  }

  Optional<VersionRead> versionAt(int position) {
    return versions.stream().filter(read -> read.position() == position).findFirst();
  }

  /** Whether what its attempts say may name the files of another owner's table. */
  boolean readsOthersFiles() {
    return work != Work.PUBLICATION && versions.stream().anyMatch(read -> !read.isOwn());
  }

  /** Its type as it was when the job was submitted. */
  TypeVersion version() {
    return new TypeVersion(type, typeVersion == null ? null : definition);
  }

  /** What its statement takes for the present. */
  Instant asOf() {
    return requireNonNullElse(asOf, createdAt);
  }

  String params() {
    return params;
  }

  @Nullable String effectiveParams() {
    return effectiveParams;
  }

  List<Column> columns() {
    return columns;
  }

  List<StoredRows> inputs() {
    return inputs;
  }

  /** The plan's tables so far, in the order of their numbers. */
  List<StoredRows> tables() {
    return Stream.<StoredRows>concat(inputs.stream(), stageOutputs.stream()).toList();
  }

  /** Null until the job has succeeded. */
  @Nullable Result result() {
    return state == State.SUCCEEDED ? result : null;
  }

  /** Its result, or else a refusal that says why it has none. */
  Result requireResult() {
    if (!state.isDone()) {
      throw new HowdahException(
          ErrorCode.JOB_NOT_FINISHED,
          "The job is " + state + ". Add wait=50 to wait for its rows.");
    } else if (state != State.SUCCEEDED) {
      throw new HowdahException(
          ErrorCode.JOB_HAS_NO_RESULT,
          state == State.FAILED
              ? "The job failed. " + requireNonNull(error).detail()
              : "The job was cancelled.");
    }
    return requireNonNull(result);
  }

  /** The rows of a job whose work is its publication. */
  StoredTable rowsToPublish() {
    return requireNonNull(result).table();
  }

  /** Null until the job has failed. */
  @Nullable Failure shownError() {
    return state == State.FAILED ? error : null;
  }

  private boolean isWaitingForEngine() {
    return nextAction == NextAction.START_LOCALLY || nextAction == startingOn(EngineName.YARN);
  }

  private NextAction startingOn(EngineName on) {
    if (on == EngineName.LOCAL) {
      return NextAction.START_LOCALLY;
    }
    return work == Work.PROGRAM ? NextAction.START_PROGRAM : NextAction.START_ON_YARN;
  }

  /** Its inputs are ready, so it can be given an engine, or an earlier result. */
  boolean inputsReady(
      List<StoredRows> tables,
      List<Column> resultColumns,
      String jarHash,
      @Nullable String newFingerprint) {
    if (nextAction != NextAction.AWAIT_INPUTS) {
      return false;
    }
    inputs = tables;
    columns = resultColumns;
    letGoOfVersions();
    jar = jarHash;
    fingerprint = newFingerprint;
    awaitChoice();
    return true;
  }

  boolean choose(EngineName chosen) {
    if (nextAction != NextAction.CHOOSE_ENGINE) {
      return false;
    }
    engine = requireNonNullElse(engine, chosen);
    waitFor(chosen);
    return true;
  }

  /** It stays queued through a quick run, since that leaves nothing to stop or to clear up. */
  boolean chooseQuickRun() {
    if (nextAction != NextAction.CHOOSE_ENGINE || work != Work.QUERY) {
      return false;
    }
    engine = EngineName.LOCAL;
    nextAction = NextAction.RUN_QUICKLY;
    phase = "Trying a quick run";
    return true;
  }

  /**
   * Records a quick run as the job's one attempt. Without an outcome, the job waits for a worker of
   * its own.
   */
  boolean endQuickRun(Optional<Outcome> outcome, Duration took) {
    if (nextAction != NextAction.RUN_QUICKLY) {
      return false;
    }
    if (outcome.isEmpty()) {
      waitFor(EngineName.LOCAL);
      return true;
    }
    state = State.RUNNING;
    startedAt = ObjectUtils.max(createdAt, now.minus(took).truncatedTo(ChronoUnit.MICROS));
    attempts++;
    if (outcome.get() instanceof Outcome.Verified success) {
      counters = Counters.add("{}", "", success.counters());
      counts = countsOf(success);
      computedAt = now;
      take(Result.inline(asResult(success.output())));
    } else {
      fail(RetryPolicy.failureOf(outcome.get()));
      stopped(List.of());
    }
    return true;
  }

  private RowCounts countsOf(Outcome.Verified success) {
    return RowCounts.of(success, inputIds().size(), Catalog.countsUnmatched(type));
  }

  /** Drops what another release has done so far, so that no result mixes the code of two. */
  boolean startOver(String jarHash, @Nullable String newFingerprint) {
    if (!isWaitingForEngine() || work == Work.PUBLICATION) {
      return false;
    }
    jar = jarHash;
    fingerprint = newFingerprint;
    stageOutputs = List.of();
    waitFor(requireNonNull(engine));
    return true;
  }

  /** Takes the result of an earlier job that did the same work. */
  boolean reuse(Job earlier) {
    Result taken = earlier.result();
    boolean unstarted = isWaitingForEngine() || nextAction == NextAction.CHOOSE_ENGINE;
    if (state != State.QUEUED || reusedFrom != null || !unstarted || taken == null) {
      return false;
    }
    engine = earlier.engine;
    applicationId = earlier.applicationId;
    yarn = earlier.yarn;
    applications = earlier.applications;
    counts = earlier.counts;
    counters = earlier.counters;
    reusedFrom = earlier.id;
    startedAt = now;
    take(new Result(asResult(taken.table()), taken.blocks(), taken.storedRows()));
    return true;
  }

  /** Takes an input as its result, with nothing to compute. */
  boolean takeInput(StoredTable input, EngineName publishedOn) {
    if (nextAction != NextAction.CHOOSE_ENGINE || work != Work.QUERY) {
      return false;
    }
    state = State.RUNNING;
    startedAt = now;
    engine = publishedOn;
    counts = new RowCounts(input.rowCount(), 0, input.rowCount(), null);
    stageOutputs = List.of(input);
    awaitLoad();
    return true;
  }

  /** Stops waiting for a local worker, and waits for a turn on YARN instead. */
  boolean moveToYarn() {
    if (nextAction != NextAction.START_LOCALLY) {
      return false;
    }
    waitFor(EngineName.YARN);
    return true;
  }

  /** Its turn on an engine has come, and an attempt is being prepared. */
  boolean prepare(EngineName on) {
    if (nextAction != startingOn(on)) {
      return false;
    }
    state = State.RUNNING;
    startedAt = requireNonNullElse(startedAt, now);
    phase = on == EngineName.YARN ? "Staging for YARN" : "Starting";
    return true;
  }

  /** Records an attempt. If this returns false, the attempt must not run. */
  boolean start(Attempt prepared) {
    if (state != State.RUNNING || !isWaitingForEngine()) {
      return false;
    }
    nextAction = NextAction.FOLLOW;
    attempt = prepared;
    progressBefore = progress;
    attempts++;
    phase = prepared.firstPhase();
    if (prepared instanceof Attempt.OnYarn onYarn) {
      attempt = onYarn.recordedAt(now);
      applicationId = onYarn.applicationId();
      yarn = null;
    }
    return true;
  }

  /** Records the phase, progress and applications that a poll of the attempt found. */
  boolean observe(Observation seen) {
    if (nextAction != NextAction.FOLLOW || attempt == null) {
      return false;
    }
    attempt = attempt instanceof Attempt.OnYarn onYarn ? onYarn.sent() : attempt;
    note(seen.applications());
    phase = seen.phase();
    advanceBy(attempt, seen.progress());
    return true;
  }

  /** Records a successful attempt at the query or program. Next comes a stage, or the load. */
  boolean complete(Outcome.Verified success) {
    if (nextAction != NextAction.FOLLOW || attempt == null || work == Work.PUBLICATION) {
      return false;
    }
    boolean first = stageOutputs.isEmpty();
    counters =
        Counters.add(
            first ? "{}" : counters, first ? "" : success.stage() + ".", success.counters());
    counts = countsOf(success).after(first ? null : counts);
    stageOutputs = Stream.concat(stageOutputs.stream(), Stream.of(success.output())).toList();
    fingerprint = success.inputsChecked() ? fingerprint : null;
    faults = 0;
    if (attempt.endsPlan()) {
      awaitLoad();
    } else {
      awaitChoice();
      advanceBy(attempt, 1);
    }
    attempt = null;
    return true;
  }

  /** Records a successful attempt at publishing. If {@code drafted}, only the rename is left. */
  boolean completePublishing(Outcome.Verified success, boolean drafted) {
    if (nextAction != NextAction.FOLLOW || work != Work.PUBLICATION) {
      return false;
    }
    counters = Counters.add(counters, success.stage() + ".", success.counters());
    faults = 0;
    attempt = null;
    if (drafted) {
      awaitPublishing();
    } else {
      awaitChoice();
    }
    return true;
  }

  /** The attempt was lost or has failed. The job gets another, or is to be stopped. */
  boolean retryOrFail(Outcome outcome) {
    if (nextAction != NextAction.FOLLOW || attempt == null) {
      return false;
    }
    Optional<EngineName> next =
        new RetryPolicy(requestedEngine, faults++).nextEngine(attempt.engine(), outcome);
    attempt = null;
    next.ifPresentOrElse(this::waitFor, () -> fail(RetryPolicy.failureOf(outcome)));
    return true;
  }

  /** An attempt on this replica was stopped through no fault of the job's, and is not counted. */
  boolean handBack() {
    if (nextAction != NextAction.FOLLOW || attempt == null || attempt instanceof Attempt.OnYarn) {
      return false;
    }
    waitFor(attempt.engine());
    attempt = null;
    attempts--;
    return true;
  }

  /** The table that the job's result will be. */
  StoredTable rowsToLoad() {
    return asResult(stageOutputs.get(stageOutputs.size() - 1));
  }

  /** Its rows are in PostgreSQL. They become visible together with its success. */
  boolean loaded(Result loaded) {
    if (nextAction != NextAction.LOAD) {
      return false;
    }
    take(loaded);
    return true;
  }

  /** Stores the result. The job then succeeds, or goes on to publish if it has an output. */
  private void take(Result rows) {
    result = rows;
    if (output == null) {
      end(State.SUCCEEDED);
    } else {
      work = Work.PUBLICATION;
      inputs = List.of();
      stageOutputs = List.of();
      advanceTo(COMPUTED);
      if (output.table() == null) {
        awaitChoice();
      } else {
        state = State.RUNNING;
        awaitPublishing();
      }
    }
  }

  private void awaitPublishing() {
    nextAction = NextAction.PUBLISH;
    phase = "Publishing";
  }

  boolean published() {
    if (nextAction != NextAction.PUBLISH) {
      return false;
    }
    end(State.SUCCEEDED);
    return true;
  }

  /** The first cause is kept. The job fails once it is {@link #stopped}. */
  boolean fail(Failure failure) {
    if (state.isDone() || nextAction == NextAction.STOP) {
      return false;
    }
    error = readsOthersFiles() ? Privacy.of(failure) : failure;
    nextAction = NextAction.STOP;
    return true;
  }

  /** Fails the job if its time is up, unless its draft may already have been renamed. */
  boolean checkDeadline() {
    long seconds = Duration.between(createdAt, deadline).toSeconds();
    return !now.isBefore(deadline)
        && nextAction != NextAction.PUBLISH
        && fail(
            Failure.of(
                ErrorCode.TIMED_OUT,
                "The job passed its timeout of " + seconds + " s. Its last phase was: " + phase));
  }

  /** A queued job ends at once. One whose draft may already have been renamed is left alone. */
  boolean cancel() {
    if (state == State.QUEUED) {
      end(State.CANCELLED);
    } else if (state == State.RUNNING && nextAction != NextAction.PUBLISH) {
      state = State.CANCELLING;
      phase = "Cancelling";
      nextAction = NextAction.STOP;
    } else {
      return false;
    }
    return true;
  }

  /** Ends a job once nothing of it runs. {@code ended} has its applications' final states. */
  boolean stopped(List<Application> ended) {
    if (nextAction != NextAction.STOP) {
      return false;
    }
    note(ended);
    end(state == State.CANCELLING ? State.CANCELLED : State.FAILED);
    return true;
  }

  /** Shows {@code reason} as the job's phase, and changes nothing else. */
  void explainWait(String reason) {
    if (state == State.QUEUED || state == State.RUNNING) {
      phase = reason;
    }
  }

  private void letGoOfVersions() {
    if (!versions.isEmpty()) {
      heldVersions = List.of();
      awaitedIds = List.of();
    }
  }

  private void note(List<Application> seen) {
    if (!seen.isEmpty()) {
      applications = ListedApplication.updated(applications, seen);
      applicationId = seen.get(seen.size() - 1).id();
      yarn = seen.get(seen.size() - 1).status();
    }
  }

  private void awaitChoice() {
    nextAction = NextAction.CHOOSE_ENGINE;
    phase = "Choosing an engine";
  }

  private void awaitLoad() {
    nextAction = NextAction.LOAD;
    phase = "Loading the rows into PostgreSQL";
    computedAt = now;
    advanceTo(COMPUTED);
  }

  private void waitFor(EngineName next) {
    boolean local = next == EngineName.LOCAL;
    nextAction = startingOn(next);
    phase = local ? "Waiting for a local worker" : "Waiting for a turn on YARN";
    // A small later stage may run locally, but the job's work was still done on YARN.
    engine = (local || work == Work.PUBLICATION) ? engine : next;
    readyAt = now;
  }

  private void end(State last) {
    state = last;
    nextAction = NextAction.NONE;
    phase = StringUtils.capitalize(Text.lower(last.name()));
    phase +=
        last == State.SUCCEEDED && reusedFrom != null
            ? ": it reused the result of " + reusedFrom
            : "";
    progress = last == State.SUCCEEDED ? 1 : progress;
    finishedAt = now;
    expiresAt = expiresAfterSeconds == null ? null : now.plusSeconds(expiresAfterSeconds);
    if (work == Work.PUBLICATION && last != State.SUCCEEDED) {
      result = null;
    }

    letGoOfVersions();
    inputs = List.of();
    attempt = null;
    stageOutputs = List.of();
  }

  private StoredTable asResult(StoredTable rows) {
    return rows.withColumns(columns, requireNonNullElse(fingerprint, id));
  }

  /** Progress is kept in hundredths, and never goes back. */
  private void advanceTo(double reached) {
    progress = Math.max(progress, Math.floor(100 * reached) / 100);
  }

  /** Advances the job's progress, given that the attempt has done {@code fraction} of its work. */
  private void advanceBy(Attempt running, double fraction) {
    advanceTo(progressBefore + (COMPUTED - progressBefore) * running.share() * fraction);
  }
}
