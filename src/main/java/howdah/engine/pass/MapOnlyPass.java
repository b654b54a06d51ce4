package howdah.engine.pass;

import howdah.engine.vector.BatchSink;

/** A pass over whole rows of one input, whose mappers write the output themselves. */
public abstract class MapOnlyPass implements Pass {
  private static final long serialVersionUID = 1;

  protected abstract BatchSink map(Task task, BatchSink out);

  @Override
  public final BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    return map(task, shuffle.stream(0));
  }

  @Override
  public final boolean mapOnly() {
    return true;
  }

  @Override
  public final Distribution distribution() {
    return Distribution.SINGLE;
  }

  @Override
  public final ReduceStep reduce(Task task, BatchSink out) {
    throw new UnsupportedOperationException("It has no reducer");
  }
}
