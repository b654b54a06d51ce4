package howdah.dataset;

import howdah.storage.StoredTable;
import java.util.List;

/**
 * What a table takes of a dataset.
 *
 * @param storages all that must be kept for the rows to be read
 * @param areUsersFiles whether the rows are read in place from files that were found by path
 */
public record DatasetRows(
    StoredTable rows,
    List<String> storages,
    boolean areUsersFiles,
    long rejectedRows,
    Precedent.Settled reading) {
  static DatasetRows of(Dataset dataset) {
    Dataset.Contents contents = dataset.ready();
    StoredTable rows = contents.rows();
    boolean inPlace = rows.readsInPlace();
    return new DatasetRows(
        rows,
        inPlace ? List.of(rows.storage(), dataset.originals) : List.of(rows.storage()),
        inPlace && dataset.found != null,
        contents.rejects().rowCount(),
        Precedent.Settled.NOTHING.after(
            dataset.options.with(dataset.format()),
            dataset.files.get(0).encoding(),
            contents.readings()));
  }
}
