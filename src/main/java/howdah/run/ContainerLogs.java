package howdah.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import howdah.hadoop.Cluster;
import howdah.task.yarn.HistoryFile;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;

/** Fetches the tails of a failed application's logs, before its NodeManagers delete them. */
@Singleton
public class ContainerLogs {
  private static final int TAIL_BYTES = 8 << 10;
  private static final int TIMEOUT_MILLIS = 3000;

  /** A master that never registered has no host on record, so a few nodes are asked. */
  private static final int NODES_ASKED = 5;

  private final ResourceManager resourceManager;
  private final String scheme;
  private final boolean aggregated;

  ContainerLogs(ResourceManager resourceManager, Cluster cluster) {
    this.resourceManager = resourceManager;
    scheme = WebAppUtils.getHttpSchemePrefix(cluster.client());
    aggregated = cluster.client().getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false);
  }

  /** All that is known of why the application failed. */
  public String ofFailure(Application application, Optional<HistoryFile> history) {
    return Diagnosis.section("YARN's diagnostics", application.diagnostics())
        + history.map(this::ofFailedTask).orElse("")
        + ofMaster(application.id());
  }

  private String ofFailedTask(HistoryFile history) {
    return history
        .failedTask()
        .map(
            task ->
                Diagnosis.section("The task's error", task.error)
                    + tails(task.node, task.container))
        .orElse("");
  }

  boolean hadMaster(String applicationId) {
    return latestMaster(applicationId).isPresent();
  }

  private String ofMaster(String applicationId) {
    return latestMaster(applicationId)
        .flatMap(
            master ->
                resourceManager.nodes().stream()
                    .sorted(
                        Comparator.comparing(
                            (NodeReport node) ->
                                !node.getNodeId().getHost().equals(master.getHost())))
                    .limit(NODES_ASKED)
                    .map(node -> tails(node.getHttpAddress(), master.getAMContainerId().toString()))
                    .filter(text -> !text.isEmpty())
                    .findFirst())
        .orElseGet(() -> Diagnosis.section("The master's log", whyMissing(applicationId)));
  }

  private String whyMissing(String applicationId) {
    return (aggregated
            ? "The cluster moves containers' logs to HDFS when an application ends."
            : "No NodeManager gave it. The master may never have started, or their web ports may be out of reach or ask for a login.")
        + " Try: yarn logs -applicationId "
        + applicationId;
  }

  private Optional<ApplicationAttemptReport> latestMaster(String applicationId) {
    return resourceManager
        .call(yarn -> yarn.getApplicationAttempts(ApplicationId.fromString(applicationId)))
        .stream()
        .filter(attempt -> attempt.getAMContainerId() != null)
        .max(Comparator.comparing(ApplicationAttemptReport::getApplicationAttemptId));
  }

  private String tails(String node, String container) {
    return Stream.of("syslog", "stderr")
        .map(
            file ->
                Diagnosis.section(
                    "The end of " + file + " of " + container, tail(node, container, file)))
        .collect(joining());
  }

  /** Empty if the node will not give it: the log is a help, and no reason to hold the job up. */
  private String tail(String node, String container, String file) {
    try {
      URI address =
          URI.create(
              scheme
                  + node
                  + "/ws/v1/node/containers/"
                  + container
                  + "/logs/"
                  + file
                  + "?size=-"
                  + TAIL_BYTES);
      URLConnection connection = address.toURL().openConnection();
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      try (InputStream in = connection.getInputStream()) {
        String text = new String(in.readNBytes(2 * TAIL_BYTES), UTF_8);
        return text.replaceFirst("(?s)^.*?LogContents:\\n", "")
            .replaceFirst("(?s)\\s*End of LogType:.*", "");
      }
    } catch (IOException | IllegalArgumentException e) {
      return "";
    }
  }
}
