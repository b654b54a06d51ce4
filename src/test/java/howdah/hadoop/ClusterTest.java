package howdah.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.TestSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.server.namenode.ha.ClientHAProxyFactory;
import org.apache.hadoop.hdfs.server.namenode.ha.ObserverReadProxyProvider;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.ssl.SSLFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  @TempDir Path folder;

  private void write(String file, Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    try (OutputStream out = Files.newOutputStream(folder.resolve(file))) {
      site.writeXml(out);
    }
  }

  private Cluster cluster() throws IOException {
    write("core-site.xml", Map.of("fs.defaultFS", "hdfs://localhost:1"));
    return new Cluster(TestSettings.with(Map.of("howdah.hadoop.conf-dir", folder.toString())));
  }

  @Test
  void theTrustStoreIsTheServicesAndNeverReachesAJob() throws IOException {
    String password = "ssl.client.truststore.password";
    write("ssl-client.xml", Map.of(password, "secret"));

    Cluster cluster = cluster();

    assertThat(
            SSLFactory.readSSLConfiguration(cluster.client(), SSLFactory.Mode.CLIENT).get(password))
        .isEqualTo("secret");
    assertThat(cluster.forWorker()).containsKey(password);
    assertThat(cluster.forJob().get(password)).isNull();
  }

  @Test
  void aJobKeepsWhereThingsAreAndDropsHowTasksAreTuned() throws IOException {
    write(
        "mapred-site.xml",
        Map.of(
            "mapreduce.map.env", "HADOOP_MAPRED_HOME=/opt/hadoop",
            "mapreduce.job.queuename", "reports",
            "mapreduce.map.failures.maxpercent", "5",
            "mapreduce.application.framework.path", "/apps/unused.tar.gz#unused"));

    Configuration job = cluster().forJob();

    assertThat(job.get("mapreduce.map.env")).isEqualTo("HADOOP_MAPRED_HOME=/opt/hadoop");
    assertThat(job.get("mapreduce.job.queuename")).isEqualTo("reports");
    assertThat(job.get("mapreduce.map.failures.maxpercent")).isNull();
    assertThat(job.get("mapreduce.application.framework.path", "")).isEmpty();
  }

  @Test
  void tokensAreNamedByHostIfTheClusterSaysSo() throws IOException {
    InetSocketAddress nameNode = new InetSocketAddress("localhost", 8020);
    write("hdfs-site.xml", Map.of("hadoop.security.token.service.use_ip", "false"));
    try {
      cluster();

      assertThat(SecurityUtil.buildTokenService(nameNode)).hasToString("localhost:8020");
    } finally {
      SecurityUtil.setConfiguration(new Configuration());
    }
  }

  @Test
  void aClientOfObserverNameNodesSyncsBeforeEveryRead() throws IOException {
    write(
        "hdfs-site.xml",
        Map.of(
            "dfs.nameservices", "east",
            "dfs.ha.namenodes.east", "one",
            "dfs.namenode.rpc-address.east.one", "localhost:1"));

    try (ObserverReadProxyProvider<ClientProtocol> provider =
        new ObserverReadProxyProvider<>(
            cluster().client(),
            URI.create("hdfs://east"),
            ClientProtocol.class,
            new ClientHAProxyFactory<>())) {
      assertThat(provider).extracting("autoMsyncPeriodMs").isEqualTo(0L);
    }
  }
}
