package howdah.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.value.Type;
import howdah.engine.vector.BatchSink;
import howdah.format.row.Row;
import howdah.format.row.RowBatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The rows of a small result, which reach a task with its plan. They are always one split. */
public final class InlineRows implements Source, Split {
  private static final long serialVersionUID = 1;

  private final String text;
  private final List<Type> types;
  private final long bytesInMemory;

  /** The text is in {@link howdah.format.row.RowFormat}. */
  public InlineRows(String text, List<Type> types, long bytesInMemory) {
    this.text = text;
    this.types = new ArrayList<>(types);
    this.bytesInMemory = bytesInMemory;
  }

  @Override
  public long bytes() {
    return text.length();
  }

  @Override
  public long length() {
    return bytes();
  }

  @Override
  public long bytesInMemory() {
    return bytesInMemory;
  }

  @Override
  public List<Split> divide(long splitBytes) {
    return Collections.singletonList(this);
  }

  @Override
  public Optional<ByteRange> location() {
    return Optional.empty();
  }

  @Override
  public void sample(int places, Configuration configuration, BatchSink step) throws IOException {
    copyTo(step);
  }

  @Override
  public void read(SplitReader reader) throws IOException {
    copyTo(
        batch -> {
          if (!reader.hasEndedEarly()) {
            reader.accept(batch, batch.bytes());
          }
        });
  }

  private void copyTo(BatchSink sink) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    RowBatcher batches = new RowBatcher(types, any -> true, sink);
    Row row = new Row();
    for (int start = 0; start < bytes.length; start = row.end()) {
      batches.add(row.parse(bytes, start));
    }
    batches.flush();
  }
}
