package howdah.result;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.format.row.Row;
import howdah.storage.RowCursor;
import howdah.work.Database;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a result from PostgreSQL a block at a time, holding no connection in between. A position is
 * a row's number.
 */
final class BlockCursor implements RowCursor {
  /** A search looks through this many rows in one statement. */
  private static final long SEARCH_ROWS = 16L * Loads.BLOCK_ROWS;

  private final Database database;
  private final String storage;
  private final long storedRows;
  private final String needle;
  private final Row row = new Row();
  private byte[] block = {};
  private int offset;
  private long position;

  /** Skips blocks that do not contain the text {@code needle}. An empty needle skips none. */
  BlockCursor(Database database, Result result, long position, String needle) {
    this.database = database;
    storage = requireNonNull(result.blocks());
    storedRows = result.storedRows();
    this.position = position;
    this.needle = needle;
    fetch();
  }

  @Override
  public @Nullable Row next() {
    if (offset == block.length && !fetch()) {
      return null;
    }
    offset = row.parse(block, offset).end();
    position++;
    return row;
  }

  private boolean fetch() {
    for (; position < storedRows; position += SEARCH_ROWS - Loads.BLOCK_ROWS) {
      List<Map.Entry<Long, byte[]>> found =
          database.query(
              """
              select first_row, rows from result_block
              where storage_id = ? and end_row > ? and end_row <= ? and strpos(rows, ?) > 0
              order by end_row limit 1""",
              each -> Map.entry(each.getLong(1), each.getBytes(2)),
              storage,
              position,
              position + SEARCH_ROWS,
              needle);
      if (needle.isEmpty() && (found.isEmpty() || found.get(0).getKey() > position)) {
        throw deleted();
      }
      if (!found.isEmpty()) {
        block = found.get(0).getValue();
        offset = 0;
        for (long skipped = found.get(0).getKey(); skipped < position; skipped++) {
          offset = row.parse(block, offset).end();
        }
        position = Math.max(position, found.get(0).getKey());
        return true;
      }
    }
    // A search cannot tell a block that lacks the needle from one that has been swept.
    if (!needle.isEmpty()
        && !database.exists("select from storage where id = ? and swept_at is null", storage)) {
      throw deleted();
    }
    return false;
  }

  private static HowdahException deleted() {
    return new HowdahException(
        ErrorCode.NOT_FOUND, "The job was deleted while its result was being read.");
  }

  @Override
  public long position() {
    return position;
  }
}
