package howdah.storage;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.BatchSink;
import howdah.format.row.Row;
import howdah.format.row.RowFormat;
import howdah.task.Arrangement;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Concatenation}. A position is a row's number, which merging its segments does not
 * change.
 */
final class SegmentsCursor implements RowCursor {
  interface Opener {
    RowCursor open(StoredTable segment, long firstRow);
  }

  private final Concatenation table;
  private final Opener opener;
  private final Iterator<StoredTable> segments;
  private final Bytes text = new Bytes();
  private final Value cell = new Value();
  private final Row arranged = new Row();
  private @Nullable RowCursor open;
  private List<Type> openTypes = List.of();

  /** Null if the open segment has the table's columns as they are. */
  private @Nullable Arrangement arrangement;

  private long position;
  private long nextSegmentStart;

  SegmentsCursor(Concatenation table, long start, Opener opener) {
    this.table = table;
    this.opener = opener;
    segments = table.segments().iterator();
    position = start;
  }

  @Override
  public @Nullable Row next() {
    while (open != null || openNext()) {
      Row row = requireNonNull(open).next();
      if (row != null) {
        position++;
        return arrangement == null ? row : arrange(row, arrangement);
      }
      close();
    }
    return null;
  }

  private Row arrange(Row row, Arrangement by) {
    text.clear();
    for (int column = 0; column < table.columns().size(); column++) {
      int own = by.positionOf(column);
      RowFormat.appendCell(text, own == Arrangement.ABSENT ? cell.setNull() : row.read(own, cell));
    }
    return arranged.of(RowFormat.endRow(text));
  }

  @Override
  public void copyTo(List<Type> types, BatchSink sink) throws IOException {
    for (; open != null || openNext(); close()) {
      Arrangement by = arrangement;
      requireNonNull(open)
          .copyTo(openTypes, batch -> sink.accept(by == null ? batch : by.apply(batch)));
      position = nextSegmentStart;
    }
  }

  /** Returns false if no segment has a row at or after the position. */
  private boolean openNext() {
    while (open == null && segments.hasNext()) {
      StoredTable segment = segments.next();
      long firstRow = position - nextSegmentStart;
      nextSegmentStart += segment.rowCount();
      if (position < nextSegmentStart) {
        open = opener.open(segment, firstRow);
        openTypes = Column.types(segment.columns());
        Arrangement own = table.arrangementOf(segment);
        arrangement = own.changesNothing() ? null : own;
      }
    }
    return open != null;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public void close() {
    if (open != null) {
      open.close();
      open = null;
    }
  }
}
