package howdah.drills;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Together;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of work at its limit, from several owners at once, fits the launcher's heap. */
@Tag("drills")
class MixedLoadIT {
  private static final List<String> OWNERS = List.of("a", "b", "c");

  private final Queue<Socket> unread = new ConcurrentLinkedQueue<>();

  private static String keyOf(String owner) {
    return owner.repeat(32);
  }

  @Test
  void allIsAnsweredRightly(@TempDir Path folder) throws IOException {
    String keys =
        OWNERS.stream()
            .map(owner -> owner + ":" + keyOf(owner))
            .collect(joining(",", "HOWDAH_KEYS=", ""));
    try (Replica service =
        Replica.fromArchive(
                folder,
                Rig.shared().sandbox,
                "mixed",
                keys,
                "HOWDAH_OPERATORS=",
                "HOWDAH_GRANTS_READ=",
                "HOWDAH_GRANTS_WRITE=")
            .ready()) {
      List<Client> clients =
          OWNERS.stream().map(owner -> new Client(service.client().url(), keyOf(owner))).toList();
      try {
        for (String path : Heavy.largestAnswers(clients.get(0))) {
          for (int i = 0; i < 8; i++) {
            unread.add(clients.get(0).begin("GET", path, 0));
          }
        }
        List<Runnable> work =
            new ArrayList<>(List.of(() -> Heavy.passLongRowsThrough(clients.get(0))));
        clients.subList(1, OWNERS.size()).forEach(api -> work.addAll(everyKindOfWork(api)));

        Together.runAll(work);
      } finally {
        IOUtils.close(unread.toArray(Socket[]::new));
      }

      assertThat(service.log()).doesNotContain("OutOfMemoryError", " ERROR ");
      await("all memory to be given back")
          .atMost(Rig.PATIENCE)
          .until(() -> service.reservedMemory() == 0);
    }
  }

  private static List<Runnable> everyKindOfWork(Client api) {
    JsonNode words = api.text("a\n");
    return List.of(
        () -> Heavy.passLongRowsThrough(api),
        () -> assertThat(Heavy.mostColumnsInAll(api).get("rowCount").asInt()).isEqualTo(300),
        () -> {
          List<String> paths = Heavy.largestAnswers(api);
          Together.run(2 * paths.size(), i -> api.get(paths.get(i / 2)).expect(200).status());
        },
        () -> {
          JsonNode wide = Heavy.wideTable(api);
          Together.run(
              6, i -> api.rows(api.submit("select", wide, i == 0 ? "yarn" : "auto", "{}")));
        },
        () ->
            Together.run(
                12,
                i ->
                    api.succeed(
                            api.post("jobs?wait=50", Heavy.submission(words))
                                .expect(200, 202)
                                .json())
                        .size()),
        () ->
            Together.run(
                24,
                i -> api.whenRead(api.post("datasets", ("x".repeat(999) + "\n").repeat(1000)))));
  }
}
