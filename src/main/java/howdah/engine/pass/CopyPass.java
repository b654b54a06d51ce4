package howdah.engine.pass;

import howdah.engine.row.RowSink;

/** Writes its input's rows as they are. The work is in reading them, or in writing them. */
public final class CopyPass extends MapOnlyPass {
  private static final long serialVersionUID = 1;

  @Override
  protected MapStep map(RowSink out) {
    return MapStep.writingTo(out);
  }
}
