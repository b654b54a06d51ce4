package howdah.job;

import howdah.text.LowerCaseName;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Where a job is. The last three never change. */
@Schema(name = "JobState")
public enum State {
  QUEUED,
  RUNNING,
  CANCELLING,
  SUCCEEDED,
  FAILED,
  CANCELLED;

  public static State fromString(String text) {
    return LowerCaseName.parse(State.class, text);
  }

  boolean isDone() {
    return this == SUCCEEDED || this == FAILED || this == CANCELLED;
  }
}
