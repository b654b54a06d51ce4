package howdah.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in HDFS, which never change: the part files in one storage's folder, in order. Tables with
 * the same fingerprint have the same rows.
 *
 * @param longestRow no row has more bytes than this
 * @param checksum its {@link howdah.mapreduce.row.RowChecksum}, which a table of format 1 lacks
 */
public record Table(
    String storage,
    List<Column> columns,
    String fingerprint,
    long rowCount,
    long longestRow,
    @Nullable Long checksum,
    List<Part> parts) {
  /** A file, by its path within the folder. */
  public record Part(String name, long bytes) {}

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

  /** The same rows, as the result of a job with these columns and this fingerprint. */
  public Table asResult(List<Column> named, String work) {
    return new Table(storage, named, work, rowCount, longestRow, checksum, parts);
  }
}
