package howdah.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.format.row.Row;
import org.jspecify.annotations.Nullable;

/** Reads a table whose rows are inline. A position is a row's number. */
final class InlineCursor implements RowCursor {
  private final byte[] text;
  private final Row row = new Row();
  private int offset;
  private long position;

  InlineCursor(String rows, long start) {
    text = rows.getBytes(UTF_8);
    while (position < start && offset < text.length) {
      next();
    }
  }

  @Override
  public @Nullable Row next() {
    if (offset == text.length) {
      return null;
    }
    offset = row.parse(text, offset).end();
    position++;
    return row;
  }

  @Override
  public long position() {
    return position;
  }
}
