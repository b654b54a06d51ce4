package howdah.dataset;

import howdah.storage.StoredTable;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * The files that were found by path, as they were when the dataset was created.
 *
 * @param files a {@link ManifestEntry} for each
 * @param skipped the first of the files that were left out. Release 0.2.0 stored no such list.
 */
record Found(List<String> paths, StoredTable files, List<Skipped> skipped) {
  @Schema(name = "SkippedFile")
  public record Skipped(String path, String reason) {}

  Found {
    skipped = skipped == null ? List.of() : skipped;
  }
}
