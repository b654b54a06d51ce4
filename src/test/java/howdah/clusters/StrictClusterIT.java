package howdah.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import howdah.testing.Client;
import howdah.testing.Programs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A cluster that checks containers' virtual memory, caps folders, and has an encryption zone. */
@Tag("clusters")
class StrictClusterIT {
  private static final int MOST_ENTRIES = 20;
  private static Sandbox sandbox;
  private static Replica service;
  private static HttpServer keyServer;

  private final Client api = service.client();
  @AutoClose private final UserFolder folder = new UserFolder(sandbox);

  @BeforeAll
  static void start() throws IOException, NoSuchAlgorithmException {
    File home = Sandbox.emptyFolder("strict").toFile();
    FileUtils.forceMkdir(home);
    String keys = "jceks://file" + home + "/keys.jks";
    Configuration withKeys = new Configuration();
    try (KeyProvider provider = KeyProviderFactory.get(URI.create(keys), withKeys)) {
      provider.createKey("secret", KeyProvider.options(withKeys));
      provider.flush();
    }
    sandbox =
        new Sandbox(
            home.toPath(),
            "--no-service",
            "--set",
            "yarn.nodemanager.resource.memory.enforced=false",
            "--set",
            "yarn.nodemanager.container-monitor.interval-ms=300",
            "--set",
            "dfs.namenode.fs-limits.max-directory-items=" + MOST_ENTRIES,
            "--set",
            "hadoop.security.key.provider.path=" + keys);
    keyServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    keyServer.createContext(
        "/",
        call -> {
          call.sendResponseHeaders(403, -1);
          call.close();
        });
    keyServer.start();
    service = new Replica(sandbox, "strict", "HOWDAH_TASKS_INPUT_PER_REDUCER=200K").ready();
  }

  @AfterAll
  static void stop() throws IOException {
    keyServer.stop(0);
    service.close();
    sandbox.close();
  }

  @Test
  void noContainerIsKilledForItsVirtualMemory() throws IOException {
    JsonNode inItsMaster = api.submit("word-count", api.text("b a b\n"), "yarn", "{}");
    JsonNode inMany = api.submit("word-count", api.text("b a b\n".repeat(50_000)), "yarn", "{}");

    assertThat(api.lines(inItsMaster)).containsExactly("b,2", "a,1");
    assertThat(api.lines(inMany)).containsExactly("b,100000", "a,50000");
    Programs.runTheSample(api);
    assertThat(Files.readString(sandbox.folder().resolve("logs/nodemanager.log")))
        .doesNotContain("beyond the 'VIRTUAL' memory limit");
  }

  @Test
  void thereCanBeMoreDatasetsAndJobsThanAFolderHasEntries() {
    for (int n = 0; n < 2 * MOST_ENTRIES; n++) {
      assertThat(api.lines(api.submit("select", api.csv("n\n" + n), "local", "{}")))
          .containsExactly("" + n);
    }
  }

  @Test
  void publishingIntoAFullFolderFailsTheJob() throws IOException {
    for (int n = 0; n < MOST_ENTRIES; n++) {
      folder.put("file-" + n, "x");
    }
    ObjectNode request = Client.request("select", api.csv("n\n1"), "local", "{}");
    request.putObject("output").put("path", folder.path + "/out");

    JsonNode error = api.finish(api.submit(request)).get("error");

    assertThat(error.get("code").asText()).isEqualTo("OUT_OF_SPACE");
    assertThat(error.get("detail").asText()).contains("too many entries");
  }

  private void makeZone() throws IOException {
    folder.hdfs.mkdirs(folder.at("zone"));
    ((DistributedFileSystem) folder.hdfs).createEncryptionZone(folder.at("zone"), "secret");
    folder.put("zone/a.csv", "n\n7\n");
  }

  @Test
  void encryptedDataIsReadOnlyIfHowdahsOwnFolderIsEncryptedToo() throws IOException {
    makeZone();

    folder
        .request(api, "", "")
        .isProblem(403, "PATH_NOT_ALLOWED", "a.csv is in an encryption zone");

    try (Replica inZone =
        new Replica(sandbox, "zoned", "HOWDAH_HADOOP_ROOT=" + folder.path + "/zone/_howdah")
            .ready()) {
      Client client = inZone.client();
      assertThat(
              client.lines(
                  client.submit("select", folder.dataset(client, "/zone", ""), "local", "{}")))
          .containsExactly("7");
    }
  }

  /** A replica whose key server denies it every key. */
  private static Replica withoutKeys(String name, String setting) throws IOException {
    Map<String, String> site =
        Map.of(
            "hadoop.security.key.provider.path",
            "kms://http@127.0.0.1:" + keyServer.getAddress().getPort() + "/kms",
            "dfs.client.ignore.namenode.default.kms.uri",
            "true");
    return new Replica(
            sandbox, name, "HADOOP_CONF_DIR=" + sandbox.configurationWith(name, site), setting)
        .ready();
  }

  @Test
  void anErrorThatLastsEndsItsWorkWhileHdfsIsUp() throws IOException {
    makeZone();
    try (Replica locked = withoutKeys("locked", "HOWDAH_HADOOP_ALLOW_ENCRYPTED=true")) {
      Client client = locked.client();
      ObjectNode request = Client.request("select", client.csv("n\n1"), "local", "{}");

      Client.Reply first = folder.request(client, "/zone", "");
      String ending =
          first.status() == 202
              ? client.get("datasets/" + Client.id(first.json()) + "?wait=50").text()
              : first.text();

      assertThat(ending).contains("CLUSTER_FAULT", "KMS", "waiting will not help");

      assertThat(client.get("status").json().at("/hdfs/up").asBoolean()).isTrue();
      assertThat(client.lines(client.submit(request))).containsExactly("1");
    }
  }

  @Test
  void theStatusSaysSoIfHowdahCannotWriteItsOwnFiles() throws IOException {
    folder.hdfs.mkdirs(new Path("/sealed"));
    ((DistributedFileSystem) folder.hdfs).createEncryptionZone(new Path("/sealed"), "secret");

    try (Replica sealed = withoutKeys("sealed", "HOWDAH_HADOOP_ROOT=/sealed/howdah")) {
      await()
          .untilAsserted(
              () ->
                  assertThat(sealed.client().get("status").json().get("hdfs").toString())
                      .contains("\"up\":false", "KMS"));
    }
  }

  @Test
  void howdahsFoldersArePrivateUnderAnOpenDefaultAcl() throws IOException {
    folder.hdfs.mkdirs(new Path("/open"));
    folder.hdfs.modifyAclEntries(
        new Path("/open"),
        AclEntry.parseAclSpec("default:user:analyst:rwx,default:other::rwx", true));
    folder.hdfs.mkdirs(new Path("/open/howdah/data"));

    try (Replica open = new Replica(sandbox, "open", "HOWDAH_HADOOP_ROOT=/open/howdah").ready()) {
      open.client().csv("n\n1");

      assertThat(folder.hdfs.listStatus(new Path("/open/howdah")))
          .extracting(each -> each.getPermission().toString())
          .containsExactly("rwx------", "rwx------", "rwx------");
    }
  }
}
