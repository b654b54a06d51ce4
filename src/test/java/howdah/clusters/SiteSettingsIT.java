package howdah.clusters;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Packed;
import howdah.testing.Programs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import howdah.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cluster that gathers its logs in HDFS, with the settings that distributions hand out. */
@Tag("clusters")
class SiteSettingsIT {
  private static Sandbox sandbox;

  @BeforeAll
  static void start() throws IOException {
    sandbox =
        new Sandbox(
            Sandbox.emptyFolder("site"),
            "--no-service",
            "--set",
            "yarn.log-aggregation-enable=true");
    try (FileSystem hdfs = sandbox.hdfs();
        ZipOutputStream archive =
            new ZipOutputStream(hdfs.create(new Path("/apps/mapreduce.zip")))) {
      archive.putNextEntry(new ZipEntry("empty"));
    }
  }

  @AfterAll
  static void stop() throws IOException {
    sandbox.close();
  }

  private static Replica service(String name, Map<String, String> site, String... settings)
      throws IOException {
    String folder = "HADOOP_CONF_DIR=" + sandbox.configurationWith(name, site);
    return new Replica(sandbox, name, ArrayUtils.add(settings, folder)).ready();
  }

  private static Map<String, String> withFramework(String archive) {
    String jars =
        sandbox.environment().get("HADOOP_CONF_DIR")
            + ","
            + sandbox.environment().get("HADOOP_CLASSPATH");
    return Map.of(
        "mapreduce.application.framework.path", archive + "#mr-framework",
        "mapreduce.application.classpath", "$PWD/mr-framework/*," + jars);
  }

  private static JsonNode countWords(Client api, String text, String engine) {
    return api.finish(
        api.submit(
            Client.request("word-count", api.text(text), engine, "{}").put("timeoutSeconds", 120)));
  }

  @ParameterizedTest
  @CsvSource({"2.0, Snappy", "1.0, Lz4"})
  void bothEnginesRunWithAllOfThemTogether(String timelineVersion, String codec)
      throws IOException {
    Map<String, String> site = new HashMap<>(withFramework("/apps/mapreduce.zip"));
    site.put("yarn.timeline-service.enabled", "true");
    site.put("yarn.timeline-service.version", timelineVersion);
    site.put("yarn.timeline-service.hostname", "localhost");
    site.put("mapreduce.job.emit-timeline-data", "true");
    site.put("mapreduce.map.output.compress", "true");
    site.put(
        "mapreduce.map.output.compress.codec", "org.apache.hadoop.io.compress." + codec + "Codec");
    for (String jvm :
        List.of(
            "yarn.app.mapreduce.am.admin-command-opts",
            "mapreduce.admin.map.child.java.opts",
            "mapreduce.admin.reduce.child.java.opts")) {
      site.put(jvm, "-XX:+UseG1GC -XX:MaxGCPauseMillis=200");
    }

    try (Replica service =
        service(
            Text.lower(codec),
            site,
            "HOWDAH_TASKS_INPUT_PER_REDUCER=200K",
            Replica.NO_QUICK_RUNS)) {
      Client api = service.client();
      JsonNode inOneContainer = countWords(api, "b a b\n", "yarn");
      JsonNode inMany = countWords(api, "b a b\n".repeat(50_000), "yarn");

      assertThat(api.lines(countWords(api, "b a b\n", "local"))).containsExactly("b,2", "a,1");
      assertThat(api.lines(inOneContainer)).containsExactly("b,2", "a,1");
      assertThat(api.lines(inMany)).containsExactly("b,100000", "a,50000");
      // A program takes the site's codec, and this cluster has no library for LZ4.
      if (codec.equals("Snappy")) {
        Programs.runTheSample(api);
      }
      // One mapper fed two reducers. Launches would also count a speculative copy of a slow one.
      assertThat(inMany.at("/counters/TaskCounter/SHUFFLED_MAPS").asInt()).isEqualTo(2);
      assertThat(api.get("status").json().at("/yarn/up").asBoolean()).isTrue();
      assertThat(inMany.at("/yarn/trackingUrl").asText())
          .isEqualTo(
              sandbox.environment().get("YARN_URL")
                  + "/cluster/app/"
                  + inMany.get("applicationId").asText());
    }
  }

  @Test
  void aProgramsDriverRunsOnTheClustersOwnJars() throws IOException {
    try (Replica service =
        service(
            "jars",
            Map.of(),
            "HOWDAH_PROGRAMS_CLASS_PATH=" + sandbox.environment().get("HADOOP_CLASSPATH"))) {
      Programs.runTheSample(service.client());
    }
  }

  @Test
  void runningOutOfMemoryIsNamedThoughTheLogsHaveBeenTakenAway() throws IOException {
    try (Replica service =
        service(
            "memory", Map.of("yarn.log-aggregation-enable", "true"), "HOWDAH_TASKS_HEAP=128M")) {
      Client api = service.client();
      // Five keys of 12 MiB are within the limits, but sorting them takes several copies.
      String columns =
          "{orderBy: ['line || 1', 'line || 2', 'line || 3', 'line || 4', 'line || 5']}";

      for (String engine : List.of("local", "yarn")) {
        JsonNode job =
            api.finish(api.submit("select", api.text("x".repeat(12 << 20)), engine, columns));

        assertThat(job.at("/error/detail").asText()).contains("OutOfMemoryError");
        assertThat(job.get("attempts").asInt()).isOne();
      }
    }
  }

  @Test
  void aPlaceholderWithNoValueIsNamedAndLocalJobsRun() throws IOException {
    try (Replica service =
        service("placeholder", withFramework("/hdp/apps/${hdp.version}/mapreduce.tar.gz"))) {
      Client api = service.client();

      assertThat(api.lines(countWords(api, "a\n", "local"))).containsExactly("a,1");
      assertThat(countWords(api, "a\n", "yarn").at("/error/detail").asText())
          .contains("Set hdp.version");
      await()
          .untilAsserted(
              () ->
                  assertThat(api.get("status").json().at("/yarn/detail").asText())
                      .contains("Set hdp.version"));
    }
  }

  @Test
  void whatKeepsEveryMasterFromStartingIsNamedAtOnce() throws IOException {
    Map<String, Map<String, String>> sites =
        Map.of(
            "/apps/gone.zip", withFramework("/apps/gone.zip"),
            "MRAppMaster",
                Map.of(
                    "mapreduce.application.classpath",
                    "/nowhere/*",
                    "yarn.application.classpath",
                    "/nowhere/*"));

    for (String mention : sites.keySet()) {
      try (Replica service = service("refused", sites.get(mention))) {
        JsonNode job = countWords(service.client(), "a\n", "yarn");

        assertThat(job.at("/error/code").asText())
            .as(job.toString())
            .isEqualTo("APPLICATION_REJECTED");
        assertThat(job.at("/error/detail").asText()).contains(mention);
      }
    }
  }

  @Test
  void anErrorInHadoopsClientLeavesNeitherAJobNorAProbeHanging() throws IOException {
    // Loading this class fails, for want of a library that Hadoop's client does not bring.
    String unloadable = "org.apache.hadoop.yarn.client.api.impl.TimelineConnector";
    try (Replica service = service("error", Map.of("yarn.ipc.rpc.class", unloadable))) {
      Client api = service.client();

      assertThat(countWords(api, "a\n", "yarn").at("/error/code").asText())
          .isEqualTo("INTERNAL_ERROR");
      await()
          .untilAsserted(
              () ->
                  assertThat(api.get("status").json().at("/yarn/detail").asText())
                      .contains("unexpectedly"));
    }
  }

  @Test
  void aFolderThatAsksForErasureCodingStillTakesUploads() throws IOException {
    try (DistributedFileSystem hdfs = (DistributedFileSystem) sandbox.hdfs()) {
      hdfs.mkdirs(new Path("/striped"));
      hdfs.setErasureCodingPolicy(new Path("/striped"), "RS-6-3-1024k");
    }
    try (Replica service = service("striped", Map.of(), Replica.NO_QUICK_RUNS)) {
      assertThat(service.client().lines(countWords(service.client(), "a\n", "local")))
          .containsExactly("a,1");
    }
  }

  @Test
  void behindViewFsFilesKeepTheirFlagsAndAFolderIsPublished() throws IOException {
    try (DistributedFileSystem hdfs = (DistributedFileSystem) sandbox.hdfs();
        UserFolder folder = new UserFolder(sandbox)) {
      // With one DataNode, only a file that asks to be replicated can be written here.
      hdfs.mkdirs(new Path("/mounted"));
      hdfs.setErasureCodingPolicy(new Path("/mounted"), "RS-6-3-1024k");
      Map<String, String> site =
          Map.of(
              "fs.defaultFS", "viewfs://view/",
              "fs.viewfs.mounttable.view.link./viewed", hdfs.getUri() + "/mounted",
              "fs.viewfs.mounttable.view.link./data", hdfs.getUri() + "/data");
      try (Replica service = service("viewed", site)) {
        Client api = service.client();
        ObjectNode request =
            Client.request(
                "select", folder.put("in/a.csv", "n\n7\n").dataset(api, "/in", ""), "local", "{}");
        request.putObject("output").put("path", folder.path + "/out");

        api.succeed(api.submit(request));

        assertThat(api.preview(folder.dataset(api, "/out", ""))).containsExactly(List.of("7"));
      }
    }
  }

  @Test
  void aLargeJobIsSplitThoughNoNodeIsRunningYet() throws IOException {
    try (Replica service = service("asleep", Map.of(), "HOWDAH_LOCAL_AUTO_INPUT=128M")) {
      Client api = service.client();
      JsonNode large =
          api.whenRead(api.upload("name=large.gz", Packed.gzip("x".repeat(999) + "\n", 800_000)));
      // A ResourceManager that starts anew knows of no node.
      Stream.of("stop nodemanager", "stop resourcemanager", "start resourcemanager")
          .forEach(sandbox::control);
      try {
        JsonNode job =
            api.awaitPhase(
                api.submit("select", large, "auto", "{}"),
                "Waiting in YARN",
                Duration.ofMinutes(1));
        List<String> parts =
            service
                .sql()
                .column("select attempt -> 'expected' ->> 'parts' from job where id = ?", id(job));
        api.cancel(job);

        assertThat(parts).containsExactly("6");
      } finally {
        sandbox.control("start nodemanager");
      }
    }
  }
}
