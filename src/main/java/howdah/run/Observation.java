package howdah.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one look at an attempt found.
 *
 * @param progress from 0 to 1
 * @param applications oldest first
 * @param outcome null while it runs
 */
public record Observation(
    String phase, float progress, List<Application> applications, @Nullable Outcome outcome) {}
