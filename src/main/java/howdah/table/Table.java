package howdah.table;

import java.util.List;

/**
 * Rows in HDFS, which never change: the part files in one storage's folder, in order. Tables with
 * the same fingerprint have the same rows.
 *
 * @param longestRow no row has more bytes than this
 */
public record Table(
    String storage,
    List<Column> columns,
    String fingerprint,
    long rowCount,
    long longestRow,
    List<Part> parts) {
  /** A file, by its path within the folder. */
  public record Part(String name, long bytes) {}

  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  /** Roughly the heap that reading it takes: a row, its cell unescaped, and that cell as text. */
  public long readingMemory() {
    return 4 * longestRow;
  }

  /** The same rows, as the result of a job with these columns and this fingerprint. */
  public Table asResult(List<Column> named, String work) {
    return new Table(storage, named, work, rowCount, longestRow, parts);
  }
}
