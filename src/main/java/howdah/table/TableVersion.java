package howdah.table;

import static java.util.Objects.requireNonNull;

import howdah.dataset.TableDatasets;
import howdah.storage.Concatenation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, fixed for a job or a page.
 *
 * @param table its name as the caller would write it
 * @param lineage equal for versions of which the later starts with all the rows of the earlier
 * @param isOwn whether the table is the caller's
 * @param followsFolder whether its files were listed for this very job or page
 * @param rows while the version is awaited, these have the last version's columns, and no segments
 * @param storages all that must be kept for the rows to be read
 * @param awaited the id of the dataset that is still reading a followed folder's new files, if one
 *     is
 */
public record TableVersion(
    String table,
    long version,
    String lineage,
    boolean isOwn,
    boolean followsFolder,
    Concatenation rows,
    List<String> storages,
    @Nullable String awaited) {
  TableVersion with(Concatenation others, List<String> theirStorages) {
    return new TableVersion(
        table, version, lineage, isOwn, followsFolder, shown(others, isOwn), theirStorages, null);
  }

  static Concatenation shown(Concatenation rows, boolean isOwn) {
    return isOwn
        ? rows
        : new Concatenation(
            rows.owner(), Privacy.columns(rows.columns()), rows.fingerprint(), rows.segments());
  }

  /**
   * The version with its rows, if it was awaited and has been read since. It throws why, if it
   * could not be read.
   */
  TableVersion settledBy(TableDatasets datasets) {
    return awaited == null
        ? this
        : Privacy.guard(isOwn, () -> datasets.outcomeOf(awaited))
            .map(read -> requireNonNull(read.folder()))
            .map(folder -> with(folder.rows(), folder.storages()))
            .orElse(this);
  }
}
