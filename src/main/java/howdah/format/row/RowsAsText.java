package howdah.format.row;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.file.PartFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes {@link RowFormat}, with each cell spelled as its column's type has it. */
public final class RowsAsText implements PartFormat {
  private static final long serialVersionUID = 1;

  private final List<Type> types;

  public RowsAsText(List<Type> types) {
    this.types = new ArrayList<>(types);
  }

  @Override
  public Encoder open(OutputStream out, long memory) {
    Bytes text = new Bytes();
    Value cell = new Value();
    return new Encoder() {
      @Override
      public void write(Batch batch) throws IOException {
        Batch typed =
            new Batch(
                batch.size, batch.width(), column -> batch.column(column).as(types.get(column)));
        for (int row = 0; row < batch.size; row++) {
          RowFormat.appendRow(text.clear(), typed, row, cell);
          out.write(text.array(), 0, text.length());
        }
      }

      @Override
      public void finish() {}
    };
  }
}
