package howdah.run;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.hadoop.Cluster;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Calls to YARN. None goes through a {@code Job}, whose status would need a history server. */
@Singleton
public class ResourceManager {
  private static final Logger LOG = Logger.getLogger(ResourceManager.class);

  interface Call<T> {
    T apply(YarnClient client) throws IOException, YarnException;
  }

  private final Cluster cluster;
  private @Nullable YarnClient client;

  ResourceManager(Cluster cluster) {
    this.cluster = cluster;
  }

  /** Empty if the application was never submitted, or YARN has forgotten it. */
  Optional<Application> find(String applicationId) {
    return call(
        yarn -> {
          try {
            return Optional.of(
                application(yarn.getApplicationReport(ApplicationId.fromString(applicationId))));
          } catch (ApplicationNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  private Application application(ApplicationReport report) {
    // The address that YARN gives for a finished job is the history server's, which is never given
    // Howdah's history files. The ResourceManager's own page stays.
    String page =
        report.getFinalApplicationStatus() == FinalApplicationStatus.UNDEFINED
            ? report.getTrackingUrl()
            : WebAppUtils.getRMWebAppURLWithScheme(cluster.client())
                + "/cluster/app/"
                + report.getApplicationId();
    return new Application(
        report.getApplicationId().toString(),
        report.getName(),
        Set.copyOf(report.getApplicationTags()),
        new ApplicationStatus(
            report.getYarnApplicationState().name(),
            report.getFinalApplicationStatus().name(),
            report.getQueue(),
            page),
        report.getProgress(),
        requireNonNullElse(report.getDiagnostics(), ""));
  }

  /** Kills the application unless it has ended, and returns once it is over. */
  Optional<Application> kill(String applicationId) {
    Optional<Application> application = find(applicationId);
    while (application.isPresent() && !application.get().isOver()) {
      call(
          yarn -> {
            yarn.killApplication(ApplicationId.fromString(applicationId), "Stopped by Howdah");
            return true;
          });
      application = find(applicationId);
    }
    return application;
  }

  /** The applications with this tag that YARN still knows, oldest first. */
  public List<Application> tagged(String tag) {
    return call(
            yarn -> yarn.getApplications(null, (EnumSet<YarnApplicationState>) null, Set.of(tag)))
        .stream()
        .sorted(Comparator.comparing(ApplicationReport::getApplicationId))
        .map(this::application)
        .toList();
  }

  /** Kills the applications with this tag, and returns them all once they are over. */
  public List<Application> killTagged(String tag) {
    return killAll(tagged(tag));
  }

  public List<Application> killAll(List<Application> applications) {
    return applications.stream()
        .flatMap(each -> each.isOver() ? Stream.of(each) : kill(each.id()).stream())
        .toList();
  }

  List<NodeReport> nodes() {
    return call(yarn -> yarn.getNodeReports(NodeState.RUNNING));
  }

  /** Throws unless YARN answers. */
  void checkAvailable() {
    nodes();
  }

  /** The virtual cores of the nodes that are running, which may be none. */
  public Processors processors() {
    int[] cores =
        nodes().stream().mapToInt(node -> node.getCapability().getVirtualCores()).toArray();
    return new Processors(IntStream.of(cores).sum(), IntStream.of(cores).max().orElse(0));
  }

  <T> T call(Call<T> call) {
    YarnClient current = null;
    try {
      current = client();
      return call.apply(current);
    } catch (IOException | YarnException | YarnRuntimeException | IllegalArgumentException e) {
      if (e instanceof UnknownHostException) {
        forget(current);
      }
      LOG.warnf("YARN: %s", e.toString().lines().findFirst().orElse(""));
      throw HowdahException.unavailable("YARN is unavailable.", e);
    }
  }

  private synchronized YarnClient client() {
    if (client == null) {
      YarnClient started = YarnClient.createYarnClient();
      started.init(cluster.client());
      started.start();
      client = started;
    }
    return client;
  }

  /** A client that was made while the name did not resolve never resolves it again. */
  private synchronized void forget(@Nullable YarnClient stale) {
    if (stale != null && stale.equals(client)) {
      client = null;
      stale.stop();
    }
  }
}
