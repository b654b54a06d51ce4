package howdah.job;

import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A job's state. {@code SUCCEEDED}, {@code FAILED} and {@code CANCELLED} are final. */
@Schema(name = "JobState")
public enum State {
  QUEUED,
  RUNNING,
  CANCELLING,
  SUCCEEDED,
  FAILED,
  CANCELLED;

  boolean isDone() {
    return this == SUCCEEDED || this == FAILED || this == CANCELLED;
  }
}
