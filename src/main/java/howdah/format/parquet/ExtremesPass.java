package howdah.format.parquet;

import howdah.engine.pass.MapOnlyPass;
import howdah.engine.pass.MapStep;
import howdah.engine.row.Row;
import howdah.engine.row.RowSink;
import howdah.engine.value.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes the {@link Extremes} of each split. */
public final class ExtremesPass extends MapOnlyPass {
  private static final long serialVersionUID = 1;

  private final List<Type> types;

  public ExtremesPass(List<Type> types) {
    this.types = new ArrayList<>(types);
  }

  @Override
  protected MapStep map(RowSink out) {
    Extremes extremes = new Extremes(types);
    return new MapStep() {
      @Override
      public void accept(Row row) {
        extremes.add(row);
      }

      @Override
      public void finish() throws IOException {
        extremes.writeTo(out);
      }
    };
  }
}
