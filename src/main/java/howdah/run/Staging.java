package howdah.run;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.hadoop.Queues;
import howdah.settings.Settings;
import howdah.storage.Storages;
import howdah.task.yarn.HadoopJob;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.impl.pb.ApplicationSubmissionContextPBImpl;
import org.jspecify.annotations.Nullable;

/** Prepares a YARN application, which does nothing until its submission is sent. */
@Singleton
public class Staging {
  public static final String FOLDER = "staging";
  public static final String HISTORY = "history";

  /** A cluster that scales to zero grows only when given work, so assume a small cluster. */
  private static final Processors PROCESSORS_WHEN_NONE_RUN = new Processors(16, 1);

  private final Cluster cluster;
  private final Hdfs hdfs;
  private final Storages storages;
  private final ResourceManager resourceManager;
  private final Sizing sizing;
  private final JobJar jar;
  private final Settings settings;
  private final Queues queues;

  Staging(
      Cluster cluster,
      Hdfs hdfs,
      Storages storages,
      ResourceManager resourceManager,
      Sizing sizing,
      JobJar jar,
      Settings settings,
      Queues queues) {
    this.cluster = cluster;
    this.hdfs = hdfs;
    this.storages = storages;
    this.resourceManager = resourceManager;
    this.sizing = sizing;
    this.jar = jar;
    this.settings = settings;
    this.queues = queues;
  }

  Attempt.OnYarn stage(Workload workload) {
    cluster.checkCanRunOnYarn();
    Processors running = resourceManager.processors();
    Processors processors = running.total() > 0 ? running : PROCESSORS_WHEN_NONE_RUN;
    Sizing.Sized sized = sizing.fit(workload, EngineName.YARN, processors);
    try {
      Job job = Job.getInstance(cluster.forJob());
      HadoopJob.configure(job, sized.assignment(), storages.file(workload.storage(), "assignment"));
      Containers.configure(
          job.getConfiguration(),
          sized.assignment(),
          settings.tasks().heap().asLongValue(),
          processors.total());
      place(job, workload);
      ApplicationSubmissionContext submission = StagingProvider.stage(job, cluster.client());
      byte[] bytes = ((ApplicationSubmissionContextPBImpl) submission).getProto().toByteArray();
      return new Attempt.OnYarn(
          workload.storage(),
          sized.expected(),
          submission.getApplicationId().toString(),
          Base64.getEncoder().encodeToString(bytes),
          0);
    } catch (FileNotFoundException | IllegalArgumentException e) {
      // Hadoop throws these when the site's settings are wrong, as when an archive is gone.
      hdfs.checkWritable();
      throw refusal("Hadoop refused to prepare the application: " + e.getMessage(), e);
    } catch (IOException e) {
      // Hadoop does not say whether HDFS or YARN failed. If it was YARN, this call throws.
      resourceManager.checkAvailable();
      throw Hdfs.explain(e);
    }
  }

  private static HowdahException refusal(String detail, @Nullable Throwable cause) {
    return new HowdahException(Failure.of(ErrorCode.APPLICATION_REJECTED, detail), cause);
  }

  /** Gives the job its name, its queue, its jar, and its folders within the attempt's storage. */
  private void place(Job job, Workload workload) {
    Path folder = storages.folder(workload.storage());
    job.setJobName("Howdah " + workload.label());
    job.setJar(jar.inHdfs(folder).toString());
    Configuration hadoop = job.getConfiguration();
    // Hadoop has a much older RE2/J of its own on the class path.
    hadoop.setBoolean(MRJobConfig.MAPREDUCE_JOB_USER_CLASSPATH_FIRST, true);
    hadoop.set(MRJobConfig.JOB_TAGS, workload.label());
    hadoop.set(MRJobConfig.MR_AM_STAGING_DIR, new Path(folder, FOLDER).toString());
    hadoop.set(
        JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
        new Path(folder, Staging.HISTORY).toString());
    hadoop.setInt(Job.SUBMIT_REPLICATION, hdfs.call(files -> files.getDefaultReplication(folder)));
    queues.of(workload.owner()).ifPresent(name -> hadoop.set(MRJobConfig.QUEUE_NAME, name));
  }
}
