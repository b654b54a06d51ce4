package howdah.drills;

import static howdah.testing.Client.id;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Clients that do not read hold their answers in the heap, and the memory budget bounds how many.
 */
@Tag("drills")
class SlowReadersIT {
  private final Rig rig = Rig.shared();
  private final List<Socket> unread = new ArrayList<>();

  @AfterEach
  void settle() throws IOException {
    hangUp();
    rig.settle();
  }

  private void hangUp() throws IOException {
    IOUtils.close(unread.toArray(Socket[]::new));
  }

  @Test
  void oneOwnersUnreadAnswersToSubmissionsLeaveRoomForAnother() throws IOException {
    Client api = rig.replicas.get(0).client();
    Client other = rig.replicas.get(0).otherOwner();
    // JSON spells this character with six, so the answer is more than the network's buffers take.
    String padding = "\1".repeat(180);
    JsonNode wide =
        api.upload(
            "name=a.csv&header=true",
            IntStream.range(1, 1000)
                    .mapToObj(i -> "ж" + padding + i)
                    .collect(joining(",", "k,", "\n"))
                + "1 kg,".repeat(999)
                + "1\n");
    String request =
        Client.request("join", wide, "auto", "{with: '" + id(wide) + "', on: ['k']}").toString();
    assertThat(api.post("jobs?dryRun=true", request).expect(200).text().length())
        .isGreaterThan(4 << 20);

    for (int i = 0; i < 250; i++) {
      unread.add(api.abandon("POST", "jobs?dryRun=true", request));
    }
    Rig.pause(Duration.ofSeconds(10));

    assertThat(other.lines(other.submit("word-count", other.text("b a b\n"), "auto", "{}")))
        .containsExactly("b,2", "a,1");
  }

  @Test
  void theLaunchersHeapHoldsLongRowsBesideFullPagesListsAndExports(@TempDir Path folder)
      throws IOException {
    try (Replica service = Replica.fromArchive(folder, rig.sandbox, "launched").ready()) {
      for (Client api : List.of(service.client(), service.otherOwner())) {
        for (String path : Heavy.largestAnswers(api)) {
          for (int i = 0; i < 8; i++) {
            unread.add(api.begin("GET", path, 0));
          }
        }
      }

      Heavy.passLongRowsThrough(service.client());

      assertThat(service.reservedMemory())
          .as("the unread answers still hold their memory, so nothing had to wait for them")
          .isGreaterThanOrEqualTo(0.3);
      hangUp();
      assertThat(service.log()).doesNotContain("OutOfMemoryError", " ERROR ");
    }
  }
}
