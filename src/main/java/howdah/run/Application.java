package howdah.run;

import java.util.List;
import java.util.Set;

/** A YARN application as last polled. */
public record Application(
    String id,
    String name,
    Set<String> tags,
    ApplicationStatus status,
    float progress,
    String diagnostics) {
  public boolean isOver() {
    return List.of("FINISHED", "FAILED", "KILLED").contains(status.state());
  }

  public boolean hasFailed() {
    return isOver() && !status.finalStatus().equals("SUCCEEDED");
  }

  /** What it is doing. In the queue, that includes YARN's reason. */
  public String phase() {
    if (isOver() || status.state().equals("RUNNING")) {
      return "Running on YARN";
    }
    // YARN's text starts with a timestamp and ends with figures of the whole queue. Both keep
    // changing, so they are left out.
    String reason =
        diagnostics.replaceFirst("^\\[[^]]*]", "").split("Details :|Last Node|\\n", 2)[0].strip();
    if (reason.contains("AM container is launched")
        || reason.contains("has assigned a container")) {
      return "Starting on YARN";
    }
    return "Waiting in YARN's queue " + status.queue() + (reason.isEmpty() ? "" : ": " + reason);
  }
}
