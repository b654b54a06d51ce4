package howdah.webhook;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How the delivery of a job's webhook stands. It is pending from the job's submission on. */
public record Notification(State state, int attempts, @Nullable String lastError) {
  public static final Notification NOT_SENT = new Notification(State.PENDING, 0, null);

  @Schema(name = "NotificationState")
  public enum State {
    PENDING,
    DELIVERED,
    FAILED
  }

  /** The event that is fired within the transaction which records an attempt. */
  public record Changed(String job, Notification notification) {}
}
