package howdah.engine.expression;

import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOBiConsumer;

/** Computes a column for each of some expressions. For one thread. */
public final class Projection {
  private final TextBudget budget;
  private final Evaluator[] evaluators;

  private final List<Expression> expressions;

  /** For each expression, the number of its evaluator, or -1 if it is a column. */
  private final int[] computedAs;

  /** {@code rowLimit} is the most bytes that a row of a result may have. */
  public Projection(List<Expression> expressions, int rowLimit) {
    this.expressions = expressions;
    Map<Expression, Integer> computed = new LinkedHashMap<>();
    computedAs =
        expressions.stream()
            .mapToInt(
                each ->
                    each.isColumn() ? -1 : computed.computeIfAbsent(each, any -> computed.size()))
            .toArray();
    List<Expression> distinct = new ArrayList<>(computed.keySet());
    budget = new TextBudget(distinct, rowLimit);
    evaluators = new Compiler(budget).allOf(distinct);
  }

  /** The value of an expression for a batch's only row. */
  public static Value valueOf(Expression expression, Batch row, int rowLimit) throws IOException {
    Value value = new Value();
    new Projection(Collections.singletonList(expression), rowLimit)
        .apply(row, result -> result.column(0).get(0, value));
    return value;
  }

  /** Gives the sink a row for each of the batch's, in one batch or in several. */
  public void apply(Batch batch, BatchSink sink) throws IOException {
    applyBeside(batch, (given, made) -> sink.accept(made));
  }

  /** As {@link #apply}, and each batch that is made comes with the rows that it was made of. */
  public void applyBeside(Batch batch, IOBiConsumer<Batch, Batch> sink) throws IOException {
    budget.run(
        batch,
        some -> new Batch[] {some, evaluate(some)},
        (from, both) -> sink.accept(both[0], both[1]));
  }

  /** A column that is only passed on is not made until it is asked for. */
  private Batch evaluate(Batch batch) {
    Vector[] computed = new Vector[evaluators.length];
    Arrays.setAll(computed, i -> evaluators[i].evaluate(batch));
    return new Batch(
        batch.size,
        computedAs.length,
        i ->
            computedAs[i] < 0 ? batch.column(expressions.get(i).index()) : computed[computedAs[i]]);
  }
}
