package howdah.engine.expression;

import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;

/**
 * An expression made ready to run, for one thread. It is given only the rows that SQL would have it
 * see, since others might make it fail, and never a batch without rows.
 */
interface Evaluator {
  Vector evaluate(Batch batch);

  /** Evaluates only where {@code earlier} has a value, and is null elsewhere. */
  default Vector evaluateBeside(Vector earlier, Batch batch) {
    if (earlier.nulls == null) {
      return evaluate(batch);
    }
    int[] rows = Positions.withValues(earlier);
    return rows.length == 0
        ? new Nulls(batch.size)
        : evaluate(batch.keep(rows, rows.length)).spread(rows, batch.size);
  }
}
