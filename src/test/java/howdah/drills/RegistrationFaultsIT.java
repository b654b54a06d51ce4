package howdah.drills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Hive;
import howdah.testing.Replica;
import howdah.testing.UserFolder;
import io.trino.hive.thrift.metastore.Table;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A replica that dies between the rename of a partition and its registration in the metastore. */
@Tag("drills")
class RegistrationFaultsIT {
  private final Rig rig = Rig.shared();
  private final Client first = rig.replicas.get(0).client();
  private final String name = first.newName();
  @AutoClose private final UserFolder folder = new UserFolder(rig.sandbox);

  private Table table(String columns) {
    return Hive.define(name, folder.path, Hive.Format.PARQUET, columns, "dt int");
  }

  /**
   * Stops the metastore once the moves are recorded, so that the replica makes them and can go no
   * further.
   */
  private Replica killAfterTheRenames(List<JsonNode> submitted)
      throws IOException, SQLException, TException {
    try (Hive hive = new Hive(rig.sandbox)) {
      hive.create(table("v bigint"));
    }
    ObjectNode request = Client.request("select", first.csv("dt,v\n1,10\n2,20\n"), "auto", "{}");
    request.putObject("output").put("hive", name);
    Replica caught;
    try (Trap trap = new Trap(rig, "update", "publication", "new.step ->> 'kind' = 'moving'")) {
      submitted.add(first.submit(request));
      caught = trap.caught();
      rig.sandbox.control("stop metastore");
    }
    await().atMost(Rig.PATIENCE).until(() -> folder.list("").containsAll(List.of("dt=1", "dt=2")));
    caught.signal("KILL");
    return rig.other(caught);
  }

  @AfterEach
  void startTheMetastore() {
    rig.sandbox.control("start metastore");
  }

  @Test
  void aTakeoverRegistersThePartitions() throws IOException, SQLException, TException {
    List<JsonNode> submitted = new ArrayList<>();
    Client survivor = killAfterTheRenames(submitted).client();
    startTheMetastore();

    survivor.succeed(submitted.get(0));
    survivor.putTable(name, "{hive: '" + name + "'}").expect(201);
    assertThat(survivor.answer("select dt, v from " + name)).containsExactly("1,10", "2,20");
    rig.settle();
  }

  @ParameterizedTest
  @ValueSource(strings = {"columns", "partitions"})
  void theRenamesAreTakenBackIfTheTableHasChangedMeanwhile(String changed)
      throws IOException, SQLException, TException {
    List<JsonNode> submitted = new ArrayList<>();
    Replica survivor = killAfterTheRenames(submitted);
    survivor.signal("STOP");
    try {
      startTheMetastore();
      try (Hive hive = new Hive(rig.sandbox)) {
        if (changed.equals("columns")) {
          hive.alter(table("v string"));
        } else {
          hive.addPartition(table("v bigint"), "2", folder.path + "/other", Hive.Format.PARQUET);
        }
      }
    } finally {
      survivor.signal("CONT");
    }

    assertThat(survivor.client().finish(submitted.get(0)).at("/error/code").asText())
        .isEqualTo("INPUT_CHANGED");
    assertThat(folder.list("")).noneMatch(each -> each.startsWith("dt="));
    try (Hive hive = new Hive(rig.sandbox)) {
      assertThat(hive.partitionsOf(name))
          .isEqualTo(changed.equals("columns") ? List.of() : List.of("dt=2"));
    }
    rig.settle();
  }
}
