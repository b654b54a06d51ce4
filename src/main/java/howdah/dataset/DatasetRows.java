package howdah.dataset;

import howdah.read.Reading;
import howdah.read.column.Convention;
import howdah.storage.StoredTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
            dataset.encoding(),
            contents.readings(),
            shownIn(contents.readings())));
  }

  /** A reading also has the decimal point where that was only assumed, so the point is left out. */
  private static Set<Convention> shownIn(List<Reading> readings) {
    return readings.stream()
        .flatMap(
            reading ->
                Stream.<Enum<?>>concat(
                    Stream.ofNullable(reading.decimal()), Stream.ofNullable(reading.dateOrder())))
        .map(option -> Convention.valueOf(option.name()))
        .filter(convention -> convention != Convention.POINT)
        .collect(Collectors.toSet());
  }
}
