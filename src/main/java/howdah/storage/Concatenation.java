package howdah.storage;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import howdah.engine.vector.Vector;
import howdah.task.Arrangement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The rows of several stored tables, one after another, as a named table's version has them. Their
 * columns are matched by name, and one that a segment lacks is null in its rows.
 *
 * @param owner whose grants allow reading the files that lie in users' folders
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NONE)
public record Concatenation(
    String owner, List<Column> columns, String fingerprint, List<StoredTable> segments)
    implements StoredRows {
  /** The null and the tab that stand for a column that a segment lacks. */
  private static final int NULL_AS_TEXT = 3;

  @Override
  public long rowCount() {
    return sum(StoredTable::rowCount);
  }

  @Override
  public long longestRow() {
    return segments.stream()
        .mapToLong(segment -> segment.longestRow() + NULL_AS_TEXT * lackedBy(segment))
        .max()
        .orElse(0);
  }

  @Override
  public long logicalBytes() {
    return sum(
        segment -> segment.logicalBytes() + NULL_AS_TEXT * lackedBy(segment) * segment.rowCount());
  }

  @Override
  public long bytesAsBatches() {
    return sum(
        segment ->
            segment.bytesAsBatches()
                + Vector.BYTES_PER_CELL * lackedBy(segment) * segment.rowCount());
  }

  @Override
  public long readingMemory() {
    return segments.stream().mapToLong(StoredTable::readingMemory).max().orElse(0) + longestRow();
  }

  private long lackedBy(StoredTable segment) {
    return (long) columns.size() - segment.columns().size();
  }

  private long sum(ToLongFunction<StoredTable> measure) {
    return segments.stream().mapToLong(measure).sum();
  }

  Arrangement arrangementOf(StoredTable segment) {
    return new Arrangement(
        Column.names(segment.columns()), Column.names(columns), Column.types(columns));
  }

  /**
   * The segments that hold the rows between two numbers. Their parts must have been {@linkplain
   * StoredParts#counted counted}.
   */
  public List<StoredTable> between(long first, long end) {
    List<StoredTable> slices = new ArrayList<>();
    long start = 0;
    for (StoredTable segment : segments) {
      if (start < end && start + segment.rowCount() > first) {
        slices.add(
            segment.between(Math.max(0, first - start), Math.min(segment.rowCount(), end - start)));
      }
      start += segment.rowCount();
    }
    return slices;
  }
}
