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
  private static final ThreadLocal<Call> CURRENT = new ThreadLocal<>();

  private static final class Call {
    final Configuration client;
    @Nullable ApplicationSubmissionContext submission;
    @Nullable ResourceMgrDelegate resourceManager;

    Call(Configuration client) {
      this.client = client;
    }
  }

  /** Writes the job's files to its staging folder. {@code client} configures the calls to YARN. */
  static ApplicationSubmissionContext stage(Job job, Configuration client) throws IOException {
    Call call = new Call(client);
    CURRENT.set(call);
    try {
      job.getConfiguration().set(MRConfig.FRAMEWORK_NAME, FRAMEWORK);
      job.submit();
      return requireNonNull(call.submission);
    } catch (InterruptedException e) {
      throw Threads.stopping();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    } finally {
      CURRENT.remove();
      if (call.resourceManager != null) {
        call.resourceManager.close();
      }
    }
  }

  @Override
  public @Nullable ClientProtocol create(Configuration job) {
    if (!FRAMEWORK.equals(job.get(MRConfig.FRAMEWORK_NAME))) {
      return null;
    }
    Call call = requireNonNull(CURRENT.get());
    call.resourceManager = new ResourceMgrDelegate(new YarnConfiguration(call.client));
    YARNRunner runner =
        new YARNRunner(job, call.resourceManager) {
          @Override
          public String getStagingAreaDir() throws IOException {
            String user = UserGroupInformation.getCurrentUser().getShortUserName();
            return MRApps.getStagingAreaDir(job, user).toString();
          }

          @Override
          public JobStatus submitJob(JobID id, String folder, Credentials credentials)
              throws IOException {
            call.submission = createApplicationSubmissionContext(job, folder, credentials);
            return new JobStatus(
                id, 0, 0, 0, 0, JobStatus.State.PREP, JobPriority.NORMAL, "", "", "", "");
          }
        };
    // This comes last. If the method threw after it, Hadoop would go on to its own provider, and
    // send the job.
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
