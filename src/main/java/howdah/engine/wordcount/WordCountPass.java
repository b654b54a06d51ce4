package howdah.engine.wordcount;

import static java.util.Collections.singletonList;

import howdah.engine.aggregate.Aggregate;
import howdah.engine.aggregate.AggregatePass;
import howdah.engine.expression.Expression;
import howdah.engine.expression.Operator;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Distribution;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Shuffle;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.select.FilterStep;
import howdah.engine.value.ByteLanes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.RowWriter;
import howdah.engine.vector.Vector;
import java.io.IOException;

/**
 * Counts words and writes them in their order. A mapper counts tokens as they are written and
 * cleans each distinct one only when it sends it, so cleaning costs nothing for a repeat.
 */
public final class WordCountPass implements Pass {
  private static final long serialVersionUID = 1;

  private static final Expression COUNT = Expression.column(1, Type.INTEGER);

  /** Its reducers add up what this pass's mappers send. */
  private static final Pass SUMS =
      new AggregatePass(
          singletonList(Expression.column(0, Type.STRING)),
          singletonList(new Aggregate(Aggregate.Kind.SUM, COUNT)),
          true);

  private final Expression text;
  private final Tokenizer tokenizer;
  private final WordRules rules;
  private final long minCount;

  public WordCountPass(Expression text, Tokenizer tokenizer, WordRules rules, long minCount) {
    this.text = text;
    this.tokenizer = tokenizer;
    this.rules = rules;
    this.minCount = minCount;
  }

  @Override
  public Distribution distribution() {
    return SUMS.distribution();
  }

  @Override
  public BatchSink map(SplitOrigin source, Task task, Shuffle shuffle) {
    Projection cell = new Projection(singletonList(text), task.rowLimit());
    Tokenizer own = tokenizer.forAThread();
    RowWriter words = new RowWriter(2, shuffle.stream(0));
    Value value = new Value();
    TokenCounts tokens =
        new TokenCounts(
            task.memory(),
            (token, count) -> {
              if (rules.clean(value.setText(token))) {
                words.set(0, Type.STRING, value);
                words.set(1, Type.INTEGER, value.setNumber(count));
                words.endRow();
              }
            });
    return new BatchSink() {
      @Override
      public void accept(Batch batch) throws IOException {
        cell.apply(batch, texts -> split(texts.column(0), own, tokens));
      }

      @Override
      public void finish() throws IOException {
        tokens.flush();
        words.flush();
      }
    };
  }

  private static void split(Vector texts, Tokenizer tokenizer, TokenCounts tokens)
      throws IOException {
    ByteLanes lanes = new ByteLanes();
    Value value = new Value();
    for (int row = 0; row < texts.size; row++) {
      if (!texts.get(row, value).isNull()) {
        tokenizer.split(value.bytes(), value.start(), value.end(), lanes, tokens);
      }
    }
  }

  @Override
  public ReduceStep reduce(Task task, BatchSink out) {
    Expression isCommon =
        Expression.test(Operator.GREATER_OR_EQUAL, COUNT, Expression.integer(minCount));
    return SUMS.reduce(task, new FilterStep(singletonList(isCommon), false).before(out, task));
  }
}
