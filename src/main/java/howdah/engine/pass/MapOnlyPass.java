package howdah.engine.pass;

import howdah.engine.row.RowSink;
import howdah.engine.shuffle.Shuffle;

/** A pass over whole rows of one input, whose mappers write the output themselves. */
public abstract class MapOnlyPass implements Pass {
  private static final long serialVersionUID = 1;

  protected abstract MapStep map(RowSink out);

  @Override
  public final MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    return map(row -> shuffle.send(row, Shuffle.NO_VALUE));
  }

  @Override
  public final boolean mapOnly() {
    return true;
  }

  @Override
  public final int groupFields() {
    return 0;
  }

  @Override
  public final ReduceStep reduce(Task task, RowSink out) {
    throw new UnsupportedOperationException("It has no reducer");
  }
}
