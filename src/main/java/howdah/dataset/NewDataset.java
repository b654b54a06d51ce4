package howdah.dataset;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A request for a dataset, apart from its files.
 *
 * @param table null unless the dataset is to be read for a table
 */
public record NewDataset(
    String owner, @Nullable String key, UploadParameters options, @Nullable ForTable table) {
  /**
   * {@code onRecord} is given the dataset's id and the hash of its request, in the transaction that
   * records it.
   */
  public record ForTable(Precedent precedent, BiConsumer<String, String> onRecord) {}
}
