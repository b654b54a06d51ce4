package howdah.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one look at an attempt found.
 *
 * @param progress from 0 to 1
 * @param applications oldest first
 * @param printed what a program's driver has printed since the last look
 * @param outcome null while it runs
 */
public record Observation(
    String phase,
    float progress,
    List<Application> applications,
    String printed,
    @Nullable Outcome outcome) {
  /** For an attempt that has no driver, and so prints nothing. */
  public Observation(
      String phase, float progress, List<Application> applications, @Nullable Outcome outcome) {
    this(phase, progress, applications, "", outcome);
  }
}
