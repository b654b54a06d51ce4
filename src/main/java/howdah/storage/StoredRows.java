package howdah.storage;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import howdah.format.row.RowFormat;
import howdah.format.scan.ColumnarFormat;
import java.util.List;

/** Rows that a job or a page can read. They never change. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({@JsonSubTypes.Type(StoredTable.class), @JsonSubTypes.Type(Concatenation.class)})
public sealed interface StoredRows permits StoredTable, Concatenation {
  List<Column> columns();

  /** Rows with the same fingerprint are the same. */
  String fingerprint();

  /** The stored tables that hold the rows, in order. */
  List<StoredTable> segments();

  long rowCount();

  /** No row that Howdah has written has more bytes than this. */
  long longestRow();

  /** What the rows take as text, by which engines, splits and limits are chosen. */
  long logicalBytes();

  /** What the rows that Howdah has written take in memory. */
  long bytesAsBatches();

  /** Whether a job that leaves columns out has less to read. */
  default boolean hasColumnarFiles() {
    return segments().stream()
        .allMatch(segment -> segment.inPlace() != null || segment.unpacked() != null);
  }

  /** Whether any of the rows are read from Parquet or ORC files that Howdah has not written. */
  default boolean readsInPlace() {
    return segments().stream().anyMatch(segment -> segment.inPlace() != null);
  }

  /** Whether the rows are not simply those of their files, since a table's metadata has a say. */
  default boolean hasDeclaredSchema() {
    return segments().stream()
        .anyMatch(segment -> segment.inPlace() != null && segment.inPlace().declared() != null);
  }

  /** Whether reading may take much memory: for a long row, or a whole stripe of ORC. */
  default boolean takesMuchToRead() {
    return segments().stream()
        .anyMatch(
            segment ->
                segment.inPlace() == null
                    ? segment.longestRow() > RowFormat.LONG_ROW
                    : segment.inPlace().format() == ColumnarFormat.ORC);
  }

  /** Roughly the heap that reading the rows that Howdah has written takes. */
  long readingMemory();
}
