package howdah.run;

import org.jspecify.annotations.Nullable;

/**
 * What one look at an attempt found.
 *
 * @param progress from 0 to 1
 * @param outcome null while it runs
 */
public record Observation(
    String phase,
    float progress,
    @Nullable ApplicationStatus application,
    @Nullable Outcome outcome) {}
