package howdah.task.driver;

import howdah.task.yarn.HistoryFile;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.ClientCache;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocol;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * Replaces Hadoop's own YARN client in a driver, under both of MapReduce's APIs. It tags every
 * application whatever the program sets, and needs no history server.
 *
 * <p>Without that server, Hadoop would report a failed job as succeeded, and every finished job as
 * having no counters. Here the ResourceManager gives the state, and the history file the counters.
 */
public final class DriverProvider extends ClientProtocolProvider {
  @Override
  public @Nullable ClientProtocol create(Configuration job) {
    if (!MRConfig.YARN_FRAMEWORK_NAME.equals(job.get(MRConfig.FRAMEWORK_NAME))) {
      return null;
    }
    ResourceMgrDelegate resourceManager = new ResourceMgrDelegate(new YarnConfiguration(job));
    ClientCache masters =
        new ClientCache(job, resourceManager) {
          @Override
          protected @Nullable MRClientProtocol instantiateHistoryProxy() {
            return null;
          }
        };
    return new Tagging(job, resourceManager, masters);
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration job) {
    return create(job);
  }

  @Override
  public void close(ClientProtocol runner) throws IOException {
    ((YARNRunner) runner).close();
  }

  private static final class Tagging extends YARNRunner {
    /** The settings as the service wrote them, without the program's changes. */
    private final Configuration serviceSettings = new JobConf();

    private final ResourceMgrDelegate resourceManager;

    Tagging(Configuration job, ResourceMgrDelegate resourceManager, ClientCache masters) {
      super(job, resourceManager, masters);
      this.resourceManager = resourceManager;
    }

    /** The job's files are staged by now. If the permit is deleted later, so are they. */
    @Override
    public ApplicationSubmissionContext createApplicationSubmissionContext(
        Configuration job, String folder, Credentials credentials) throws IOException {
      Path permit = new Path(serviceSettings.get(Launch.PERMIT));
      if (!permit.getFileSystem(serviceSettings).exists(permit)) {
        throw new IOException("Howdah has stopped this attempt at the job.");
      }
      ApplicationSubmissionContext submission =
          super.createApplicationSubmissionContext(job, folder, credentials);
      Set<String> tags = new HashSet<>(submission.getApplicationTags());
      tags.addAll(serviceSettings.getTrimmedStringCollection(MRJobConfig.JOB_TAGS));
      submission.setApplicationTags(tags);
      return submission;
    }

    @Override
    public JobStatus getJobStatus(JobID id) throws IOException, InterruptedException {
      JobStatus status = super.getJobStatus(id);
      if (status.getState() == JobStatus.State.SUCCEEDED) {
        ApplicationReport report = reportOf(id);
        FinalApplicationStatus end = report.getFinalApplicationStatus();
        if (end == FinalApplicationStatus.FAILED || end == FinalApplicationStatus.KILLED) {
          org.apache.hadoop.mapred.JobStatus corrected =
              org.apache.hadoop.mapred.JobStatus.downgrade(status);
          corrected.setRunState(JobStatus.State.valueOf(end.name()).getValue());
          corrected.setFailureInfo(report.getDiagnostics());
          return corrected;
        }
      }
      return status;
    }

    /** Asks the application master first, since it may end at any moment and give no counters. */
    @Override
    public Counters getJobCounters(JobID id) throws IOException, InterruptedException {
      Counters ofMaster = super.getJobCounters(id);
      if (reportOf(id).getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED) {
        return ofMaster;
      }
      Path folder = new Path(serviceSettings.get(JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR));
      return HistoryFile.read(
              folder.getFileSystem(serviceSettings), folder, applicationOf(id).toString())
          .flatMap(HistoryFile::counters)
          .orElseThrow(() -> new IOException(id + " left no record of its counters."));
    }

    private ApplicationReport reportOf(JobID id) throws IOException {
      try {
        return resourceManager.getApplicationReport(applicationOf(id));
      } catch (YarnException e) {
        throw new IOException(e);
      }
    }

    private static ApplicationId applicationOf(JobID id) {
      return TypeConverter.toYarn(id).getAppId();
    }
  }
}
