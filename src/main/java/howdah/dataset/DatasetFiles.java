package howdah.dataset;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that a dataset is read from.
 *
 * @param storage holds the uploaded files, or the list of the files that were found by path
 * @param first all of the uploaded files, or the first of the files that were found
 */
record DatasetFiles(String storage, List<Original> first, long bytes, @Nullable Found found) {
  /** The bytes that count against the owner's quota: the upload, or the list of found files. */
  long storedBytes() {
    return found == null ? bytes : found.files().bytes();
  }
}
