package howdah.format.parquet;

import howdah.engine.pass.MapOnlyPass;
import howdah.engine.pass.Task;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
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
  protected BatchSink map(Task task, BatchSink out) {
    Extremes extremes = new Extremes(types);
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        extremes.add(batch);
      }

      @Override
      public void finish() throws IOException {
        extremes.writeTo(out);
      }
    };
  }
}
