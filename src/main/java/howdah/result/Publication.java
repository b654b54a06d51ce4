package howdah.result;

import howdah.text.LowerCaseName;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Where a job's result is to be published. */
@Schema(name = "Output", description = "A new folder in HDFS, in which the result is published.")
public record Publication(String path, Publication.Format format) {
  @Schema(
      name = "OutputFormat",
      enumeration = {"parquet", "csv"})
  public enum Format implements LowerCaseName {
    PARQUET,
    CSV
  }
}
