package howdah.dataset;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.format.columnar.SchemaField;
import howdah.storage.ManifestEntry;
import howdah.storage.StoredTable;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The files that were found by path, as they were when the dataset was created.
 *
 * @param files a {@link ManifestEntry} for each
 * @param skipped the first of the files that were left out. Release 0.2.0 stored no such list.
 * @param schema null unless the files are a table's in the warehouse
 */
record Found(
    List<String> paths,
    StoredTable files,
    List<Skipped> skipped,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable SchemaField schema) {
  @Schema(name = "SkippedFile")
  public record Skipped(String path, String reason) {}

  Found {
    skipped = skipped == null ? List.of() : skipped;
  }
}
