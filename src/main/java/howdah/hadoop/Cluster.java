package howdah.hadoop;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.settings.Settings;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.ssl.SSLFactory;

/** The cluster's own configuration, and the service's login to it. */
@Startup
@Singleton
public class Cluster {
  public static final List<String> SITE_FILES =
      List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml");

  private static final String CLOSING_DELAY =
      HdfsClientConfigKeys.BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_KEY;
  private static final String CLOSING_RETRIES =
      HdfsClientConfigKeys.BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_KEY;

  /** Short timeouts for the service and its workers. YARN tasks keep the defaults of minutes. */
  private static final Map<String, String> SHORT_TIMEOUTS =
      Map.ofEntries(
          Map.entry("ipc.client.connect.timeout", "2000"),
          Map.entry("ipc.client.connect.max.retries", "0"),
          Map.entry("ipc.client.connect.max.retries.on.timeouts", "0"),
          Map.entry("ipc.client.rpc-timeout.ms", "8000"),
          Map.entry("dfs.client.failover.max.attempts", "4"),
          Map.entry("dfs.client.failover.sleep.base.millis", "250"),
          Map.entry("dfs.client.retry.max.attempts", "2"),
          Map.entry("dfs.client.retry.window.base", "300"),
          Map.entry("dfs.client.socket-timeout", "20000"),
          Map.entry("dfs.datanode.socket.write.timeout", "20000"),
          Map.entry(CLOSING_DELAY, "3"),
          Map.entry(CLOSING_RETRIES, "12"),
          Map.entry("dfs.client.write.exclude.nodes.cache.expiry.interval.millis", "10000"),
          // An upload then buffers 1 MB, not 5.
          Map.entry("dfs.client.write.max-packets-in-flight", "16"),
          Map.entry("yarn.resourcemanager.connect.max-wait.ms", "0"),
          Map.entry("yarn.client.failover-max-attempts", "4"),
          Map.entry("yarn.resourcemanager.connect.retry-interval.ms", "500"),
          Map.entry("yarn.client.application-client-protocol.poll-interval-ms", "20"),
          Map.entry("yarn.client.application-client-protocol.poll-timeout-ms", "10000"));

  private final Configuration site;
  private final Configuration siteForPrograms;

  /** The trust store and its password, for the service and its workers. Tasks must not see them. */
  private final Configuration tls;

  private final Configuration client;
  private final Configuration hive;

  Cluster(Settings settings) throws IOException {
    Path folder =
        settings
            .hadoop()
            .confDir()
            .filter(each -> Files.isReadable(each.resolve(SITE_FILES.get(0))))
            .orElseThrow(
                () ->
                    new ConfigurationException(
                        "HADOOP_CONF_DIR must name the folder with the cluster's core-site.xml."));
    Configuration given = read(folder, SITE_FILES);
    site = SiteSettings.applicable(given);
    siteForPrograms = SiteSettings.forPrograms(given);
    tls =
        read(
            folder,
            List.of(site.get(SSLFactory.SSL_CLIENT_CONF_KEY, SSLFactory.SSL_CLIENT_CONF_DEFAULT)));
    hive = read(folder, List.of("hive-site.xml"));
    HdfsConfiguration.init();
    client = forJob();
    forWorker().forEach(client::set);

    // Howdah closes what it opens, and still needs HDFS while it shuts down.
    client.setBoolean("fs.automatic.close", false);
    if (FileSystem.getDefaultUri(client).getScheme().equals("file")) {
      throw new ConfigurationException(
          "core-site.xml in HADOOP_CONF_DIR must set fs.defaultFS to the cluster's HDFS.");
    }
    logIn(settings.hadoop());
  }

  private static Configuration read(Path folder, List<String> names) throws IOException {
    Configuration settings = new Configuration(false);
    for (String name : names) {
      if (Files.exists(folder.resolve(name))) {
        settings.addResource(folder.resolve(name).toUri().toURL());
      }
    }
    return settings;
  }

  private void logIn(Settings.Hadoop settings) {
    UserGroupInformation.setConfiguration(client);
    SecurityUtil.setConfiguration(client);
    if (UserGroupInformation.isSecurityEnabled() != settings.principal().isPresent()) {
      throw new ConfigurationException(
          "Set HOWDAH_HADOOP_PRINCIPAL and HOWDAH_HADOOP_KEYTAB if, and only if, the cluster uses Kerberos.");
    }
    try {
      if (settings.principal().isPresent()) {
        UserGroupInformation.loginUserFromKeytab(
            settings.principal().get(), settings.keytab().orElseThrow().toString());
      }
    } catch (IOException e) {
      throw new ConfigurationException(
          "HOWDAH_HADOOP_PRINCIPAL cannot log in with HOWDAH_HADOOP_KEYTAB: " + e.getMessage());
    }
  }

  /** For the service's own calls. Shared: do not change it. */
  public Configuration client() {
    return client;
  }

  /**
   * What {@code hive-site.xml} sets, if there is one. It may hold passwords, so nothing else gets
   * it.
   */
  public Configuration hive() {
    return hive;
  }

  /** A new copy for a job on YARN, without the service's short timeouts. */
  public JobConf forJob() {
    JobConf job = new JobConf();
    site.forEach(property -> job.set(property.getKey(), property.getValue()));
    // Closing a file waits for the NameNode to hear of its last block, twice as long each time.
    // Seven shorter waits come before Hadoop's first of 400 ms.
    if (site.get(CLOSING_DELAY) == null) {
      job.setInt(CLOSING_DELAY, 3);
      job.setInt(
          CLOSING_RETRIES,
          site.getInt(
                  CLOSING_RETRIES,
                  HdfsClientConfigKeys.BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_DEFAULT)
              + 7);
    }
    return job;
  }

  /** A new copy for a program's driver, of only what differs from Hadoop's defaults. */
  public Configuration forProgram() {
    return new Configuration(siteForPrograms);
  }

  /** What differs from Hadoop's defaults for the service and its local workers. */
  public Map<String, String> forWorker() {
    Map<String, String> settings = new HashMap<>();
    for (Configuration source : List.of(site, tls)) {
      source.forEach(property -> settings.put(property.getKey(), property.getValue()));
    }
    settings.putAll(SHORT_TIMEOUTS);
    // An observer NameNode shows a client what others wrote only once that client has synced.
    for (String nameService : site.getTrimmedStrings(HdfsClientConfigKeys.DFS_NAMESERVICES)) {
      settings.put("dfs.client.failover.observer.auto-msync-period." + nameService, "0");
    }
    return settings;
  }

  /** Fails a job if there is an {@link #obstacleToYarn}. */
  public void checkCanRunOnYarn() {
    obstacleToYarn()
        .ifPresent(
            obstacle -> {
              throw new HowdahException(ErrorCode.APPLICATION_REJECTED, obstacle);
            });
  }

  /** Why no job could run on YARN, if that is plain from the cluster's settings alone. */
  public Optional<String> obstacleToYarn() {
    return SiteSettings.obstacle(site);
  }
}
