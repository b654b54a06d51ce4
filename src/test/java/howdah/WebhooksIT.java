package howdah;

import static howdah.testing.Client.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.Receiver;
import howdah.testing.Replica;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WebhooksIT {
  private final Client api = Replica.shared().client();
  private final JsonNode words = api.text("of webhooks\n");

  private ObjectNode request() {
    return Client.request("select", words, "auto", "{}");
  }

  private JsonNode notificationAfter(int attempts, JsonNode job) {
    return await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> api.refresh(job).get("notification"),
            each -> each.get("attempts").asInt() >= attempts);
  }

  @Test
  void aMessageIsSignedAndSentAgainUntilItIsTakenButFollowsNoRedirect() throws IOException {
    try (Receiver receiver = new Receiver(307, 204)) {
      String secret = api.get("webhook-secret").json().get("secret").asText();
      ObjectNode request = receiver.notifying(request());
      request.putObject("labels").put("night", "2024-01-31");

      JsonNode job = api.submit(request);

      assertThat(notificationAfter(2, job))
          .isEqualTo(Client.parse("{state: 'DELIVERED', attempts: 2, lastError: null}"));
      assertThat(receiver.deliveries)
          .hasSize(2)
          .allSatisfy(
              each -> {
                assertThat(each.path()).isEqualTo("/hook");
                assertThat(each.id()).isEqualTo(receiver.deliveries.get(0).id());
                assertThat(each.isSignedWith(secret)).isTrue();
                assertThat(Client.parse(each.body()).get("data"))
                    .isEqualTo(
                        Client.parse(
                            "{id: '%s', state: 'SUCCEEDED', labels: {night: '2024-01-31'}, error: null}"
                                .formatted(id(job))));
              });
    }
  }

  @Test
  void aFailureIsToldUnderTheOldSecretAndTheNewAndGoneEndsTheAttempts() throws IOException {
    try (Receiver receiver = new Receiver(410)) {
      String old = api.get("webhook-secret").json().get("secret").asText();
      String fresh = api.send("POST", "webhook-secret").json().get("secret").asText();
      String others =
          Replica.shared().otherOwner().get("webhook-secret").json().get("secret").asText();

      JsonNode job =
          api.submit(
              receiver.notifying(
                  Client.request("select", words, "auto", "{columns: ['cast(line as integer)']}")));

      assertThat(notificationAfter(1, job).get("state").asText()).isEqualTo("FAILED");
      Receiver.Delivery delivery = receiver.deliveries.get(0);
      assertThat(Client.parse(delivery.body()).at("/data/error/code").asText())
          .isEqualTo("TASK_FAILED");
      assertThat(Stream.of(old, fresh, others).distinct().map(delivery::isSignedWith))
          .containsExactly(true, true, false);
    }
  }

  @Test
  void aReceiverThatNeverAnswersDelaysNoOther() throws IOException {
    api.succeed(api.submit(request().put("reuse", true)));
    try (Receiver silent = new Receiver(Receiver.SILENCE);
        Receiver quick = new Receiver(200)) {
      List<JsonNode> stuck =
          Stream.generate(() -> api.submit(silent.notifying(request().put("reuse", true))))
              .limit(40)
              .toList();

      JsonNode job = api.submit(quick.notifying(request().put("reuse", true)));

      assertThat(notificationAfter(1, job).get("state").asText()).isEqualTo("DELIVERED");
      assertThat(api.refresh(stuck.get(stuck.size() - 1)).at("/notification/attempts").asInt())
          .isZero();
    }
  }

  @Test
  void aUrlThatIsNotListedIsRefusedAndNeverCalled() throws IOException {
    try (Receiver receiver = new Receiver(200)) {
      String url = receiver.url();
      for (String refused :
          List.of(
              url.replace("127.0.0.1", "localhost"),
              url.replace("http", "https"),
              url.replace("//", "//me@"),
              url.replace("127.0.0.1", "127.0.0.1@localhost"),
              url.replace("127.0.0.1", "2130706433"),
              "/hook")) {
        ObjectNode request = request();
        request.putObject("notify").put("url", refused);

        api.post("jobs", request.toString()).isProblem(422, "INVALID_PARAMETER", "notify.url");
      }
      assertThat(receiver.deliveries).isEmpty();
    }
  }
}
