package howdah.run;

import org.jspecify.annotations.Nullable;

/** What YARN says of an application, in YARN's own words. */
public record ApplicationStatus(
    String state, String finalStatus, String queue, @Nullable String trackingUrl) {}
