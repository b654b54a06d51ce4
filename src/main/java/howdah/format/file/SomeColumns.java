package howdah.format.file;

import howdah.engine.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;

/** Writes only some of the rows' columns, in a format that would write them all. */
public final class SomeColumns implements PartFormat {
  private static final long serialVersionUID = 1;

  private final int[] columns;
  private final PartFormat format;

  public SomeColumns(int[] columns, PartFormat format) {
    this.columns = columns;
    this.format = format;
  }

  @Override
  public Encoder open(OutputStream out, long memory) throws IOException {
    Encoder encoder = format.open(out, memory);
    return new Encoder() {
      @Override
      public void write(Batch batch) throws IOException {
        encoder.write(batch.columns(columns));
      }

      @Override
      public void finish() throws IOException {
        encoder.finish();
      }
    };
  }
}
