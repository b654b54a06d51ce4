package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.table.Storages;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.impl.pb.ApplicationSubmissionContextPBImpl;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.proto.YarnProtos.ApplicationSubmissionContextProto;

/**
 * Runs attempts on YARN: stage, let the caller record, then send. All but staging is repeatable.
 */
@Singleton
public class YarnEngine {
  private static final String STAGING = "staging";

  private final Cluster cluster;
  private final Hdfs hdfs;
  private final Storages storages;
  private final ResourceManager resourceManager;
  private final Sizing sizing;
  private final JobJar jar;
  private final ContainerLogs logs;
  private final Optional<String> queue;

  /** Staging holds several copies of Hadoop's configuration in memory. */
  private final Semaphore staging = new Semaphore(2, true);

  YarnEngine(
      Cluster cluster,
      Hdfs hdfs,
      Storages storages,
      ResourceManager resourceManager,
      Sizing sizing,
      JobJar jar,
      ContainerLogs logs,
      Settings settings) {
    this.cluster = cluster;
    this.hdfs = hdfs;
    this.storages = storages;
    this.resourceManager = resourceManager;
    this.sizing = sizing;
    this.jar = jar;
    this.logs = logs;
    queue = settings.yarn().queue();
  }

  /** Prepares an attempt, which does nothing until it is sent. */
  public Attempt stage(Step step, int processors) {
    Threads.acquire(staging);
    try {
      Job job = Job.getInstance(cluster.forJob());
      Attempt attempt = sizing.configure(job, step, EngineName.YARN, processors);
      job.setJar(jar.inHdfs(storages.folder(step.storage())).toString());
      Configuration settings = job.getConfiguration();
      // Hadoop has a much older RE2/J of its own on the class path.
      settings.setBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, true);
      settings.set(MRJobConfig.JOB_TAGS, step.jobId());
      settings.set(
          MRJobConfig.MR_AM_STAGING_DIR, storages.file(step.storage(), STAGING).toString());
      settings.set(
          JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
          storages.file(step.storage(), History.FOLDER).toString());
      settings.setInt(
          Job.SUBMIT_REPLICATION,
          hdfs.call(files -> files.getDefaultReplication(storages.folder(step.storage()))));
      queue.ifPresent(name -> settings.set(MRJobConfig.QUEUE_NAME, name));
      ApplicationSubmissionContext submission = StagingProvider.stage(job, cluster.client());
      byte[] bytes = ((ApplicationSubmissionContextPBImpl) submission).getProto().toByteArray();
      return new Attempt(
          attempt.storage(),
          attempt.last(),
          attempt.parts(),
          submission.getApplicationId().toString(),
          Base64.getEncoder().encodeToString(bytes),
          0);
    } catch (IOException e) {
      resourceManager.processors(); // Says so if it is YARN that has gone.
      throw Hdfs.explain(e);
    } finally {
      staging.release();
    }
  }

  /**
   * Sends a recorded attempt. Gives an outcome only if YARN refuses it and has no such application.
   */
  public Optional<Outcome> send(Attempt attempt) {
    byte[] bytes = Base64.getDecoder().decode(requireNonNull(attempt.submission()));
    return resourceManager.call(
        yarn -> {
          try {
            yarn.submitApplication(
                new ApplicationSubmissionContextPBImpl(
                    ApplicationSubmissionContextProto.parseFrom(bytes)));
          } catch (YarnException e) {
            // It also throws if another replica has just sent it, or it has already failed.
            if (resourceManager.find(requireNonNull(attempt.applicationId())).isEmpty()) {
              return Optional.of(rejected(String.valueOf(e.getMessage()), ""));
            }
          }
          return Optional.empty();
        });
  }

  /** How an attempt ended whose application is over. */
  public Outcome outcome(Attempt attempt, Application application) {
    Optional<History> history = history(attempt);
    String state = application.status().state();
    if (state.equals("FINISHED") && application.status().finalStatus().equals("SUCCEEDED")) {
      return history
          .flatMap(History::success)
          .orElseGet(() -> new Outcome.Lost("the application left no record of its counters", ""));
    }
    String log =
        Diagnosis.section("YARN's diagnostics", application.diagnostics())
            + history.map(logs::ofFailedTask).orElse("")
            + logs.ofMaster(requireNonNull(attempt.applicationId()));
    Optional<History.FailedTask> task = history.flatMap(History::failedTask);
    if (application.status().finalStatus().equals("KILLED")) {
      return Diagnosis.failed(
          ErrorCode.APPLICATION_KILLED,
          "Someone killed the application in YARN: " + Diagnosis.cause(application.diagnostics()),
          log);
    } else if (task.isPresent()) {
      return Diagnosis.ofTask(task.get().error(), log);
    } else if (log.contains("OutOfMemoryError") || log.contains("QuotaExceededException")) {
      // In uber mode these take the master down with the task.
      return Diagnosis.ofTask(
          log.substring(Math.max(log.indexOf("java.lang.OutOfMemoryError"), 0)), log);
    } else if (state.equals("FAILED") && !logs.hadMaster(requireNonNull(attempt.applicationId()))) {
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

  /** How an attempt ended that YARN does not know, and that may no longer be sent. */
  public Outcome outcomeOfUnknown(Attempt attempt) {
    stop(attempt);
    return history(attempt)
        .flatMap(History::success)
        .orElseGet(() -> new Outcome.Lost("the ResourceManager does not know the application", ""));
  }

  /** Makes sure that the attempt is not running, and cannot start if a stalled replica sends it. */
  public Optional<Application> stop(Attempt attempt) {
    String applicationId = requireNonNull(attempt.applicationId());
    Optional<Application> killed = resourceManager.kill(applicationId);
    if (killed.isPresent()) {
      return killed;
    }
    hdfs.call(files -> files.delete(storages.file(attempt.storage(), STAGING), true));
    return resourceManager.kill(applicationId);
  }

  private Optional<History> history(Attempt attempt) {
    Path folder = storages.file(attempt.storage(), History.FOLDER);
    return hdfs.call(files -> History.read(files, folder));
  }
}
