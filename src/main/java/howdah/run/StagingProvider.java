package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.work.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.ResourceMgrDelegate;
import org.apache.hadoop.mapred.YARNRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@link Job#submit} do everything except tell YARN. That method takes a new id on each call,
 * so it cannot be repeated safely; the submission that it prepares can, since YARN ignores an id
 * that it knows. This rests on Hadoop's private API, which is why the client's version is pinned.
 */
public final class StagingProvider extends ClientProtocolProvider {
  private static final String FRAMEWORK = "howdah-staging";

  /** Hadoop makes the provider itself, and calls it on the thread that submits. */
  private static final ThreadLocal<Staging> CURRENT = new ThreadLocal<>();

  private static final class Staging {
    final Configuration client;
    @Nullable ApplicationSubmissionContext submission;
    @Nullable ResourceMgrDelegate resourceManager;

    Staging(Configuration client) {
      this.client = client;
    }
  }

  /**
   * Writes the job's files to its staging folder. The client's settings govern the calls to YARN.
   */
  static ApplicationSubmissionContext stage(Job job, Configuration client) throws IOException {
    Staging staging = new Staging(client);
    CURRENT.set(staging);
    try {
      job.getConfiguration().set(MRConfig.FRAMEWORK_NAME, FRAMEWORK);
      job.submit();
      return requireNonNull(staging.submission);
    } catch (InterruptedException e) {
      throw Threads.stopping();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    } finally {
      CURRENT.remove();
      if (staging.resourceManager != null) {
        staging.resourceManager.close();
      }
    }
  }

  @Override
  public @Nullable ClientProtocol create(Configuration job) {
    if (!FRAMEWORK.equals(job.get(MRConfig.FRAMEWORK_NAME))) {
      return null;
    }
    Staging staging = requireNonNull(CURRENT.get());
    staging.resourceManager = new ResourceMgrDelegate(new YarnConfiguration(staging.client));
    YARNRunner runner =
        new YARNRunner(job, staging.resourceManager) {
          @Override
          public String getStagingAreaDir() throws IOException {
            String user = UserGroupInformation.getCurrentUser().getShortUserName();
            return MRApps.getStagingAreaDir(job, user).toString();
          }

          @Override
          public JobStatus submitJob(JobID id, String folder, Credentials credentials)
              throws IOException {
            staging.submission = createApplicationSubmissionContext(job, folder, credentials);
            return new JobStatus(
                id, 0, 0, 0, 0, JobStatus.State.PREP, JobPriority.NORMAL, "", "", "", "");
          }
        };
    // Last: if this method threw after it, Hadoop would go on to its own provider, and send the
    // job.
    job.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    return runner;
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration job) {
    return create(job);
  }

  @Override
  public void close(ClientProtocol runner) {}
}
