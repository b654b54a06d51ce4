package howdah.storage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.engine.row.RowFormat;
import howdah.format.scan.ColumnarFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in HDFS, which never change: the part files in one storage's folder, in order, or else files
 * that are read in place. Tables with the same fingerprint have the same rows.
 *
 * @param longestRow no row of its parts has more bytes than this
 * @param checksum its {@link howdah.engine.row.RowChecksum}, or null in storage format 1
 */
public record StoredTable(
    String storage,
    List<Column> columns,
    String fingerprint,
    long rowCount,
    long longestRow,
    @Nullable Long checksum,
    List<Part> parts,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable InPlace inPlace) {
  /**
   * Parquet or ORC files.
   *
   * @param ownColumns how many of the table's columns come from the files. Folders give the rest.
   * @param bytes roughly what the rows would take in the row format
   * @param manifest a {@link ManifestEntry} for each file
   * @param fields the names that ORC's {@code _col0}, {@code _col1} and so on stand for, if any do
   * @param heedsWriter whether the keys in a Parquet footer bear on its types and values. They do
   *     not in a dataset of release 0.2.0, which keeps the columns that it has.
   */
  public record InPlace(
      ColumnarFormat format,
      int ownColumns,
      long bytes,
      StoredTable manifest,
      List<String> fields,
      boolean heedsWriter) {
    public InPlace {
      fields = fields == null ? List.of() : fields;
    }
  }

  /** A part file. {@code name} is its path within the storage's folder. */
  public record Part(String name, long bytes) {}

  /** Concatenates tables of one storage. The result has no columns or fingerprint yet. */
  public static StoredTable joined(List<StoredTable> tables) {
    return new StoredTable(
        tables.get(0).storage,
        List.of(),
        "",
        tables.stream().mapToLong(StoredTable::rowCount).sum(),
        tables.stream().mapToLong(StoredTable::longestRow).max().orElseThrow(),
        tables.stream().mapToLong(table -> requireNonNull(table.checksum)).sum(),
        tables.stream().flatMap(table -> table.parts.stream()).toList(),
        null);
  }

  /** What its rows take in the row format, by which engines and splits are chosen. */
  public long logicalBytes() {
    return inPlace == null ? bytes() : inPlace.bytes();
  }

  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  List<StoredFile> files() {
    return parts.stream()
        .map(part -> new StoredFile(storage, part.name(), part.bytes(), "a table's rows"))
        .toList();
  }

  /** Roughly the heap that reading it takes: a row, its cell unescaped, and that cell as text. */
  public long readingMemory() {
    return 4 * longestRow;
  }

  /** Whether reading it may take much memory: for a long row, or a whole stripe of ORC. */
  public boolean takesMuchToRead() {
    return inPlace == null ? longestRow > RowFormat.LONG_ROW : inPlace.format == ColumnarFormat.ORC;
  }

  public StoredTable withColumns(List<Column> newColumns, String newFingerprint) {
    return new StoredTable(
        storage, newColumns, newFingerprint, rowCount, longestRow, checksum, parts, inPlace);
  }
}
