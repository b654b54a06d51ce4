package howdah.result;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.http.paging.PageParameters;
import howdah.storage.Column;
import howdah.text.LowerCaseName;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters that choose a result's rows and their format. */
public class ResultParameters {
  @Schema(
      name = "ResultFormat",
      enumeration = {"csv", "ndjson", "text", "parquet"})
  public enum Format implements LowerCaseName {
    JSON("application/json"),
    CSV("text/csv"),
    NDJSON("application/x-ndjson"),
    TEXT("text/plain"),
    PARQUET("application/vnd.apache.parquet");

    private final String mediaType;

    Format(String mediaType) {
      this.mediaType = mediaType;
    }

    public String mediaType() {
      return mediaType;
    }
  }

  @RestQuery
  @Parameter(description = "With equals: keep the rows that have that value in this column.")
  @Nullable String column;

  /** Declared for OpenAPI. {@link #check} takes it from the request, where it may be empty. */
  @RestQuery
  @Parameter(description = "The value to look up.")
  @Nullable String equals;

  @RestQuery
  @Parameter(description = "text is the layout of Hadoop's part files.")
  @Nullable Format format;

  @RestQuery
  @Parameter(description = "For csv: false leaves out the header.")
  @Nullable Boolean header;

  @RestQuery
  @Parameter(
      description = "For csv: false leaves out the ' before text that a spreadsheet would run.")
  @Nullable Boolean escapeFormulas;

  /** Sets the format, unless the request has named one. */
  public void defaultTo(Format other) {
    format = requireNonNullElse(format, other);
  }

  public boolean isPage() {
    return format() == Format.JSON;
  }

  Format format() {
    return requireNonNullElse(format, Format.JSON);
  }

  /** Sets {@code equals} to the value that was sent, and refuses options that have no effect. */
  public void check(@Nullable String givenEquals, PageParameters paging) {
    equals = givenEquals;
    if ((column == null) != (equals == null)) {
      throw HowdahException.invalid(
          column == null ? "column" : "equals",
          "column and equals go together, as in column=word&equals=rabbit.");
    }
    if (format() != Format.JSON && paging.isGiven()) {
      throw HowdahException.invalid(
          "format",
          "an export has every row, so it takes neither limit nor cursor. For fewer rows, give the job a limit.");
    }
    if (format() != Format.CSV
        && (Boolean.TRUE.equals(header) || Boolean.TRUE.equals(escapeFormulas))) {
      throw HowdahException.invalid("format", "header and escapeFormulas apply to format=csv.");
    }
  }

  /** Refuses a look-up that a result with these columns could not answer. */
  public void check(List<Column> columns) {
    var unused = lookup(columns);
  }

  Optional<Lookup> lookup(List<Column> columns) {
    return column == null || equals == null
        ? Optional.empty()
        : Optional.of(Lookup.of(columns, column, equals));
  }
}
