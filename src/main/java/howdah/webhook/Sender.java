package howdah.webhook;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Makes one attempt at delivering a message. */
@Singleton
class Sender {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final Duration LONGEST_PAUSE = Duration.ofDays(1);
  private static final int GONE = 410;

  /** A message, and how many attempts at it have failed. */
  record Message(String id, String owner, String url, String body, int attempts) {}

  /**
   * @param error null if the message was delivered
   * @param isFinal whether no later attempt could succeed
   * @param retryAfter how long the receiver asked to be left alone
   */
  record Reply(@Nullable String error, boolean isFinal, Duration retryAfter) {}

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(PATIENCE)
          .build();
  private final Destinations destinations;
  private final Secrets secrets;

  Sender(Destinations destinations, Secrets secrets) {
    this.destinations = destinations;
    this.secrets = secrets;
  }

  Reply send(Message message, Instant now) {
    URI url;
    try {
      url = destinations.check(message.url());
    } catch (HowdahException sinceForbidden) {
      return new Reply("The administrator no longer lets webhooks go there.", true, Duration.ZERO);
    }
    long timestamp = now.getEpochSecond();
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .timeout(PATIENCE)
            .header("Content-Type", "application/json")
            .header("webhook-id", message.id())
            .header("webhook-timestamp", Long.toString(timestamp))
            .header(
                "webhook-signature",
                secrets.sign(message.owner(), message.id(), timestamp, message.body()))
            .POST(HttpRequest.BodyPublishers.ofString(message.body()))
            .build();
    try {
      // The answer's body is never read: it could be endless, and it is not the caller's to see.
      HttpResponse<InputStream> response =
          client.send(request, HttpResponse.BodyHandlers.ofInputStream());
      response.body().close();
      return replyTo(response, now);
    } catch (IOException | IllegalArgumentException e) {
      return new Reply(explain(e), false, Duration.ZERO);
    } catch (InterruptedException e) {
      throw Threads.stopping();
    }
  }

  private static Reply replyTo(HttpResponse<?> response, Instant now) {
    int status = response.statusCode();
    String error =
        "The receiver answered "
            + status
            + (status / 100 == 3 ? ". Redirects are not followed." : ".");
    Duration pause = pauseAskedBy(response.headers().firstValue("Retry-After").orElse("0"), now);
    return new Reply(
        status / 100 == 2 ? null : error, status == GONE, ObjectUtils.min(pause, LONGEST_PAUSE));
  }

  /** Parses a {@code Retry-After} header, which has seconds or a date. */
  static Duration pauseAskedBy(String retryAfter, Instant now) {
    try {
      return retryAfter.matches("\\d{1,18}")
          ? Duration.ofSeconds(Long.parseLong(retryAfter))
          : Duration.between(
              now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
    } catch (DateTimeException malformed) {
      return Duration.ZERO;
    }
  }

  private static String explain(Exception failure) {
    if (failure instanceof HttpTimeoutException) {
      return "The receiver did not answer within " + PATIENCE.toSeconds() + " s.";
    } else if (failure instanceof SSLException) {
      return "TLS failed: " + Messages.shorten(String.valueOf(failure.getMessage()));
    }
    return failure instanceof ConnectException
        ? "The receiver's name is unknown, or it took no connection."
        : "The receiver ended the connection, or its answer was not HTTP.";
  }
}
