package howdah.clusters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.DuckDb;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import howdah.testing.UserFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The NameNode gives a silent DataNode up after ten minutes, and here after twelve seconds. */
@Tag("clusters")
class DeadDataNodeIT {
  @AutoClose
  private static final Sandbox SANDBOX =
      new Sandbox(
          Sandbox.emptyFolder("dead-datanode"),
          "--no-service",
          "--nodes",
          "2",
          "--set",
          "dfs.heartbeat.interval=1",
          "--set",
          "dfs.namenode.heartbeat.recheck-interval=1000",
          "--set",
          "dfs.client.retry.window.base=50");

  @AutoClose private static final Replica SERVICE = new Replica(SANDBOX, "waiting");

  @AutoClose private final UserFolder folder = new UserFolder(SANDBOX);
  private final DistributedFileSystem hdfs = (DistributedFileSystem) folder.hdfs;

  @Test
  void aBlockOnADeadDataNodeIsWaitedFor() throws IOException {
    Client api = SERVICE.ready().client();
    // A file on each node, so that one is on the node that stops.
    for (DatanodeInfo node : hdfs.getDataNodeStats()) {
      try (OutputStream out =
          hdfs.createFile(folder.at(node.getXferPort() + "-" + node.getIpAddr() + ".parquet"))
              .recursive()
              .replication((short) 1)
              .favoredNodes(
                  new InetSocketAddress[] {
                    new InetSocketAddress(node.getIpAddr(), node.getXferPort())
                  })
              .build()) {
        out.write(DuckDb.parquet("select 7 as n"));
      }
    }
    JsonNode dataset = folder.dataset(api, "", "");

    SANDBOX.control("stop node-2");
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                api.get("datasets/" + Client.id(dataset) + "/rows")
                    .isProblem(503, "BACKEND_UNAVAILABLE", "no DataNode that is running"));
    JsonNode job = api.submit("select", dataset, "local", "{}");
    assertThat(api.get("jobs/" + Client.id(job) + "?wait=5").json().get("error").isNull()).isTrue();
    SANDBOX.control("start node-2");

    assertThat(api.lines(job)).containsExactly("7", "7");
  }
}
