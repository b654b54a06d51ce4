package howdah.task;

import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.engine.vector.BatchSink;
import howdah.format.row.Row;
import howdah.format.row.RowBatcher;
import howdah.format.row.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Parts of storage formats 1 and 2, which are text. A range has the rows that start within it. */
public final class TextParts implements PartLayout {
  private static final long serialVersionUID = 1;

  private final List<Type> types;
  private final Scan scan;

  public TextParts(List<Type> types, Scan scan) {
    this.types = new ArrayList<>(types);
    this.scan = scan;
  }

  @Override
  public boolean read(ByteRange range, SplitReader reader) throws IOException {
    boolean[] wantsMore = {true};
    try (RowReader rows = range.open(reader.configuration(), Long.MAX_VALUE)) {
      long[] passedOn = {rows.position()};
      RowBatcher batches =
          new RowBatcher(
              types,
              scan::reads,
              batch -> {
                wantsMore[0] = reader.accept(batch, rows.position() - passedOn[0]);
                passedOn[0] = rows.position();
              });
      for (Row row; wantsMore[0] && (row = rows.next()) != null; ) {
        reader.checksum().add(row, rows.position());
        batches.add(row);
      }
      batches.flush();
    }
    return wantsMore[0];
  }

  /** It takes the rows that lie wholly in a range, so that no long row is read through. */
  @Override
  public void sample(List<ByteRange> ranges, Configuration configuration, BatchSink sink)
      throws IOException {
    RowBatcher batches = new RowBatcher(types, scan::reads, sink);
    Row row = new Row();
    for (ByteRange range : ranges) {
      byte[] bytes = range.bytes(range.file().getFileSystem(configuration));
      int rowStart = range.start() == 0 ? 0 : -1;
      for (int i = 0; i < bytes.length; i++) {
        if (bytes[i] == '\n') {
          if (rowStart >= 0) {
            batches.add(row.parse(bytes, rowStart));
          }
          rowStart = i + 1;
        }
      }
    }
    batches.flush();
  }
}
