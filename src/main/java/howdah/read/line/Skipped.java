package howdah.read.line;

import org.eclipse.microprofile.openapi.annotations.media.Schema;

@Schema(description = "Consecutive lines of a file that are not part of its table.")
public record Skipped(
    @Schema(description = "The first of them, from 1.") long line,
    long lines,
    @Schema(
            description =
                "title, comments, repeated header, totals or footer. The last entry of a very long list may be various: it counts the lines of all later ones.")
        String reason) {}
