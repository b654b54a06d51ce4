package howdah.engine.pass;

import howdah.engine.vector.BatchSink;

/** Writes its input's rows as they are. The work is in reading them, or in writing them. */
public final class CopyPass extends MapOnlyPass {
  private static final long serialVersionUID = 1;

  @Override
  protected BatchSink map(Task task, BatchSink out) {
    return out;
  }
}
