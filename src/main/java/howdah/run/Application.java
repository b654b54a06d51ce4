package howdah.run;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A YARN application as last polled. */
public record Application(Status status, float progress, String diagnostics) {
  @Schema(name = "YarnStatus")
  public record Status(
      String state, String finalStatus, String queue, @Nullable String trackingUrl) {}

  public boolean isOver() {
    return List.of("FINISHED", "FAILED", "KILLED").contains(status.state());
  }

  /** What it is doing. In the queue, that includes YARN's reason. */
  public String phase() {
    if (isOver() || status.state().equals("RUNNING")) {
      return "Running on YARN";
    }
    // Less its timestamp and the figures that follow, which are of the whole queue and keep
    // changing.
    String reason =
        diagnostics.replaceFirst("^\\[[^]]*]", "").split("Details :|Last Node|\\n", 2)[0].strip();
    if (reason.contains("AM container is launched")
        || reason.contains("has assigned a container")) {
      return "Starting on YARN";
    }
    return "Waiting in YARN's queue " + status.queue() + (reason.isEmpty() ? "" : ": " + reason);
  }
}
