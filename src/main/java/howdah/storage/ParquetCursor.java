package howdah.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.format.file.FileException;
import howdah.format.row.Row;
import howdah.format.row.RowFormat;
import howdah.format.scan.PartReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a table's Parquet parts. A position is a part's number above a row's number in it. */
final class ParquetCursor implements RowCursor {
  private static final int ROW_BITS = 40;

  /** A page may want few rows, so the first batches are small. */
  private static final int FIRST_BATCH_ROWS = 128;

  private final StoredTable table;
  private final StoredParts parts;
  private final Bytes text = new Bytes();
  private final Value cell = new Value();
  private final Row row = new Row();
  private @Nullable PartReader reader;
  private Batch batch = Batch.of(0);
  private int batchRows = FIRST_BATCH_ROWS;
  private int nextInBatch;
  private long position;

  ParquetCursor(StoredTable table, StoredParts parts, long start) {
    this.table = table;
    this.parts = parts;
    position = start;
  }

  @Override
  public @Nullable Row next() {
    if (nextInBatch == batch.size && !fetch()) {
      return null;
    }
    position++;
    return row.of(RowFormat.appendRow(text.clear(), batch, nextInBatch++, cell));
  }

  @Override
  public void copyTo(List<Type> types, BatchSink sink) throws IOException {
    while (nextInBatch < batch.size || fetch()) {
      sink.accept(batch.slice(nextInBatch, batch.size));
      position += batch.size - nextInBatch;
      nextInBatch = batch.size;
    }
  }

  /** Returns false after the last row. */
  private boolean fetch() {
    for (long part = position >>> ROW_BITS;
        part < table.parts().size();
        part++, position = part << ROW_BITS) {
      int number = (int) part;
      Batch next =
          table.parts().get(number).bytes() == 0
              ? null
              : explained(number, () -> open(number).next(batchRows));
      if (next != null) {
        batch =
            new Batch(
                next.size,
                next.width(),
                column -> requireNonNull(explained(number, () -> next.column(column))));
        nextInBatch = 0;
        batchRows = Math.min(Batch.MOST_ROWS, 2 * batchRows);
        return true;
      }
      close();
    }
    return false;
  }

  private <T> @Nullable T explained(int part, IOSupplier<@Nullable T> reading) {
    try {
      return reading.get();
    } catch (FileException damage) {
      throw parts.changed(table, part);
    } catch (IOException e) {
      throw parts.explain(e, table);
    } catch (UncheckedIOException e) {
      throw parts.explain(requireNonNull(e.getCause()), table);
    }
  }

  private PartReader open(int part) throws IOException {
    if (reader == null) {
      reader = parts.open(table, part);
      StoredTable.Rows own =
          requireNonNullElse(
              table.parts().get(part).rows(), new StoredTable.Rows(0, reader.rows()));
      reader.moveTo(own.first() + (position & ((1L << ROW_BITS) - 1)), own.end());
    }
    return reader;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(reader);
    reader = null;
  }
}
