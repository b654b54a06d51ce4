package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.hadoop.Hdfs;
import howdah.storage.Storages;
import howdah.task.Parallelism;
import howdah.task.worker.Report;
import howdah.task.yarn.HistoryFile;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.impl.pb.ApplicationSubmissionContextPBImpl;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.proto.YarnProtos.ApplicationSubmissionContextProto;

/**
 * Runs attempts on YARN. An attempt is staged, then recorded, and sent by whichever replica polls
 * it first. All but the staging can be repeated safely.
 */
@Singleton
class YarnEngine {
  /** An older attempt is not sent, since YARN may have run its application and forgotten it. */
  private static final Duration SEND_WINDOW = Duration.ofSeconds(60);

  /**
   * An attempt with no more parts than one process writes may be brief, so it is polled more often
   * until it reaches this age.
   */
  private static final Duration YOUNG = Duration.ofSeconds(60);

  private static final Duration YOUNG_POLL = Duration.ofMillis(100);
  private static final Duration POLL = Duration.ofSeconds(1);

  /** The lines with which a node or a JVM says that it will never start a master. */
  private static final Pattern REFUSED_LAUNCH =
      Pattern.compile(
          ".*(User \\S+ not found|Requested user \\S+ is|Could not find or load main class|bad substitution"
              + "|Multiple garbage collectors|Conflicting collector|UnsupportedClassVersionError).*");

  private final Hdfs hdfs;
  private final Storages storages;
  private final ResourceManager resourceManager;

  private final ContainerLogs logs;

  YarnEngine(Hdfs hdfs, Storages storages, ResourceManager resourceManager, ContainerLogs logs) {

    this.hdfs = hdfs;
    this.storages = storages;
    this.resourceManager = resourceManager;

    this.logs = logs;
  }

  Observation poll(Attempt.OnYarn attempt, Instant now) {
    Duration age = Duration.between(Instant.ofEpochMilli(attempt.recordedAtMillis()), now);
    if (attempt.submission() == null) {
      Threads.pause(
          attempt.expected().parts() <= Parallelism.MOST_THREADS && age.compareTo(YOUNG) < 0
              ? YOUNG_POLL
              : POLL);
    }
    Application application = resourceManager.find(attempt.applicationId()).orElse(null);
    if (application == null) {
      boolean sendable = attempt.submission() != null && age.compareTo(SEND_WINDOW) < 0;
      Outcome outcome = sendable ? send(attempt).orElse(null) : outcomeOfUnknown(attempt);
      return new Observation(attempt.firstPhase(), 0, List.of(), outcome);
    }
    return application.isOver()
        ? new Observation(
            application.phase(), 0, List.of(application), outcome(attempt, application))
        : new Observation(application.phase(), application.progress(), List.of(application), null);
  }

  /** Kills the application. If YARN lacks it, deletes its staged files, so a late send fails. */
  List<Application> stop(Attempt.OnYarn attempt) {
    String applicationId = attempt.applicationId();
    return resourceManager
        .kill(applicationId)
        .or(
            () -> {
              hdfs.call(
                  files -> files.delete(storages.file(attempt.storage(), Staging.FOLDER), true));
              return resourceManager.kill(applicationId);
            })
        .stream()
        .toList();
  }

  /** Submits a recorded attempt. Empty unless YARN refuses it and has no such application. */
  private Optional<Outcome> send(Attempt.OnYarn attempt) {
    byte[] bytes = Base64.getDecoder().decode(requireNonNull(attempt.submission()));
    return resourceManager.call(
        yarn -> {
          try {
            yarn.submitApplication(
                new ApplicationSubmissionContextPBImpl(
                    ApplicationSubmissionContextProto.parseFrom(bytes)));
          } catch (YarnException e) {
            // It also throws if another replica has just sent it, or it has already failed.
            if (resourceManager.find(attempt.applicationId()).isEmpty()) {
              return Optional.of(rejected(String.valueOf(e.getMessage()), ""));
            }
          }
          return Optional.empty();
        });
  }

  /** The outcome of an attempt whose application is over. */
  private Outcome outcome(Attempt.OnYarn attempt, Application application) {
    Optional<HistoryFile> history = history(attempt);
    String state = application.status().state();
    if (state.equals("FINISHED") && application.status().finalStatus().equals("SUCCEEDED")) {
      return history
          .flatMap(YarnEngine::success)
          .orElseGet(() -> new Outcome.Lost("the application left no record of its counters", ""));
    }
    String log = logs.ofFailure(application, history);
    Matcher refusedLaunch = REFUSED_LAUNCH.matcher(application.diagnostics());
    Optional<HistoryFile.FailedTask> task = history.flatMap(HistoryFile::failedTask);
    if (application.status().finalStatus().equals("KILLED")) {
      return Diagnosis.failed(
          ErrorCode.APPLICATION_KILLED,
          "Someone killed the application in YARN: " + Diagnosis.cause(application.diagnostics()),
          log);
    } else if (task.isPresent()) {
      return Diagnosis.ofTask(task.get().error, log);
    } else if (refusedLaunch.find()) {
      return rejected(refusedLaunch.group(), log);
    } else if (log.contains("OutOfMemoryError") || log.contains("QuotaExceededException")) {
      // A task that runs inside its master can take the master down with it, before any history is
      // written.
      return Diagnosis.ofTask(
          log.substring(Math.max(log.indexOf("java.lang.OutOfMemoryError"), 0)), log);
    } else if (state.equals("FAILED") && !logs.hadMaster(attempt.applicationId())) {
      return rejected(application.diagnostics(), log);
    }
    return new Outcome.Lost(Diagnosis.cause(application.diagnostics()), log);
  }

  private static Outcome rejected(String diagnostics, String log) {
    return Diagnosis.failed(
        ErrorCode.APPLICATION_REJECTED,
        "YARN refused the application: " + Diagnosis.cause(diagnostics),
        log);
  }

  /** The outcome of an attempt whose application YARN does not know, and may no longer be sent. */
  private Outcome outcomeOfUnknown(Attempt.OnYarn attempt) {
    stop(attempt);
    return history(attempt)
        .flatMap(YarnEngine::success)
        .orElseGet(() -> new Outcome.Lost("the ResourceManager does not know the application", ""));
  }

  private Optional<HistoryFile> history(Attempt.OnYarn attempt) {
    Path folder = storages.file(attempt.storage(), Staging.HISTORY);
    return hdfs.call(files -> HistoryFile.read(files, folder, attempt.applicationId()));
  }

  private static Optional<Outcome> success(HistoryFile history) {
    String retried =
        history
            .failedTask()
            .map(task -> Diagnosis.section("A task that failed and was run again", task.error))
            .orElse("");
    return history
        .counters()
        .map(counters -> new Outcome.Finished(Report.plain(counters), retried));
  }
}
