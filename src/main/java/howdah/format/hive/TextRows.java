package howdah.format.hive;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import howdah.format.columnar.NoValueException;
import howdah.format.columnar.ReaderMemory;
import howdah.format.columnar.RowGroupSource;
import howdah.format.columnar.SchemaField;
import howdah.format.columnar.ValueRange;
import howdah.format.file.OpenFile;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;

/**
 * Consecutive lines of a Hive table's text file, as one row group. Its columns are the schema's, by
 * position.
 */
public final class TextRows implements RowGroupSource {
  private final OpenFile opened;
  private final TextOptions options;
  private final TextCells cells;
  private final long firstByte;
  private final long rows;
  private final ReaderMemory memory;

  public TextRows(
      OpenFile opened,
      TextOptions options,
      SchemaField schema,
      long firstByte,
      long rows,
      ReaderMemory memory) {
    this.opened = opened;
    this.options = options;
    this.firstByte = firstByte;
    this.rows = rows;
    this.memory = memory;
    cells = new TextCells(schema, options, memory.rowBytes);
  }

  @Override
  public int groups() {
    return 1;
  }

  @Override
  public long rows(int group) {
    return rows;
  }

  @Override
  public ValueRange range(int group, int column) {
    return ValueRange.UNKNOWN;
  }

  @Override
  public GroupReader read(int group, int[] columns, long firstRow) throws IOException {
    TextLines lines = new TextLines(opened, options, firstByte, memory.rowBytes);
    for (long row = 0; row < firstRow; row++) {
      lines.next();
    }
    return new GroupReader() {
      private int longestLine;

      @Override
      public Batch next(int mostRows) throws IOException {
        VectorBuilder[] built = new VectorBuilder[columns.length];
        Arrays.setAll(built, any -> new VectorBuilder(mostRows));
        int size = 0;
        for (long bytes = 0; size < mostRows && bytes < Batch.MOST_BYTES; size++) {
          Text line = lines.next();
          if (line == null) {
            throw new EOFException("The file has fewer lines than were counted");
          }
          bytes += line.getLength();
          // A line is held as it was read, and again as its cells.
          memory.take(3L * Math.max(0, line.getLength() - longestLine));
          longestLine = Math.max(longestLine, line.getLength());
          cells.cut(line.getBytes(), line.getLength());
          for (int i = 0; i < columns.length; i++) {
            append(built[i], columns[i]);
          }
        }
        return Batch.of(size, Stream.of(built).map(VectorBuilder::build).toArray(Vector[]::new));
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }

  private void append(VectorBuilder cellsSoFar, int column) {
    try {
      cellsSoFar.append(cells.typeOf(column), cells.read(column));
    } catch (NoValueException e) {
      throw e.inColumn(column);
    }
  }
}
