package howdah.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.testing.TestSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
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
}
