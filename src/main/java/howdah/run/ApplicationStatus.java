package howdah.run;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What YARN says of an application, in YARN's own words. */
@Schema(name = "YarnStatus")
public record ApplicationStatus(
    String state, String finalStatus, String queue, @Nullable String trackingUrl) {}
