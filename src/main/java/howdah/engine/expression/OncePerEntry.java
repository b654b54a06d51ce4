package howdah.engine.expression;

import howdah.engine.vector.Batch;
import howdah.engine.vector.EntryCache;
import howdah.engine.vector.Positions;
import howdah.engine.vector.Vector;
import howdah.engine.vector.VectorBuilder;
import java.util.function.IntSupplier;

/** Evaluates an expression of one column of strings once for each entry of its dictionary. */
final class OncePerEntry implements Evaluator {
  private final int column;
  private final Evaluator expression;
  private final IntSupplier memory;
  private final EntryCache cache;
  private VectorBuilder results = new VectorBuilder();
  private Vector built = results.build();

  /** {@code memory} gives its share of the heap, once all expressions have been compiled. */
  OncePerEntry(int column, Evaluator expression, IntSupplier memory) {
    this.memory = memory;
    cache = new EntryCache(() -> memory.getAsInt() / 16);
    this.column = column;
    this.expression = expression;
  }

  @Override
  public Vector evaluate(Batch batch) {
    int[] numbers =
        cache.numbersOf(batch.columns(column), rows -> compute(batch.keep(rows, rows.length)));
    Vector result =
        numbers == null ? expression.evaluate(batch) : built.select(numbers, batch.size);
    if (results.footprint() > memory.getAsInt() / 2) {
      cache.clear();
      results = new VectorBuilder();
      built = results.build();
    }
    return result;
  }

  private int[] compute(Batch fresh) {
    int first = results.size();
    results.append(expression.evaluate(fresh));
    built = results.build();
    return Positions.between(first, results.size());
  }
}
