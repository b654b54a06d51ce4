package howdah.table;

import java.util.List;

/**
 * Rows in HDFS, which never change: the part files in one storage's folder, in order. Tables with
 * the same fingerprint have the same rows.
 */
public record Table(
    String storage, List<Column> columns, String fingerprint, long rowCount, List<Part> parts) {
  /** A file, by its path within the folder. */
  public record Part(String name, long bytes) {}

  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  public Table withColumns(List<Column> other) {
    return new Table(storage, other, fingerprint, rowCount, parts);
  }
}
