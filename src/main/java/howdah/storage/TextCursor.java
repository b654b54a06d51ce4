package howdah.storage;

import howdah.engine.pass.Scan;
import howdah.format.row.Row;
import howdah.format.row.RowChecksum;
import howdah.format.row.RowReader;
import howdah.task.ByteRange;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table of storage format 1 or 2. A position is an offset into its parts laid end to end.
 */
final class TextCursor implements RowCursor {
  private final StoredTable table;
  private final StoredParts parts;
  private final Configuration configuration;
  private final Deque<ByteRange> ranges;
  private final @Nullable RowChecksum checksum;
  private long rangePosition;
  private long position;
  private @Nullable RowReader reader;

  TextCursor(StoredTable table, StoredParts parts, Configuration configuration, long start) {
    this.parts = parts;
    this.configuration = configuration;
    this.table = table;
    ranges = new ArrayDeque<>(parts.files(table, Scan.WHOLE).between(start, table.bytes()));
    checksum = start == 0 ? new RowChecksum() : null;
    rangePosition = start;
    position = start;
  }

  @Override
  public @Nullable Row next() {
    try {
      for (; !ranges.isEmpty(); rangePosition += ranges.remove().length()) {
        reader = reader != null ? reader : ranges.element().open(configuration, table.longestRow());
        Row row = reader.next();
        if (row != null) {
          note(row, reader.position());
          return row;
        }
        reader.close();
        reader = null;
      }
    } catch (RowReader.UnendingRowException e) {
      throw parts.changed(table);
    } catch (IOException e) {
      throw parts.explain(e, table);
    }
    if (checksum != null) {
      parts.checkSum(table, checksum.value());
    }
    return null;
  }

  private void note(Row row, long endInFile) {
    position = rangePosition + endInFile - ranges.element().start();
    if (checksum != null) {
      checksum.add(row, endInFile);
    }
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
  }
}
