package howdah.dataset;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a dataset is read from.
 *
 * @param storage it holds the uploaded files, or the list of those that were found
 * @param first all that were uploaded, or the first that were found
 */
record DatasetFiles(String storage, List<Original> first, long bytes, @Nullable Found found) {
  /** What they take of their owner's quota. */
  long storedBytes() {
    return found == null ? bytes : found.files().bytes();
  }
}
