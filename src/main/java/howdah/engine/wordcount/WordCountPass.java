package howdah.engine.wordcount;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.pass.Group;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Pass;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.SplitOrigin;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyCounts;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;

/**
 * Counts words and writes them in their order. A mapper counts tokens as they are written and
 * cleans each distinct one only when it sends it, so cleaning costs nothing for a repeat.
 */
public final class WordCountPass implements Pass {
  private static final long serialVersionUID = 1;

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
  public int groupFields() {
    return 1;
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    Evaluator cell = Evaluator.of(text);
    KeyCounts.Sink words = KeyCounts.sendingTo(shuffle);
    Bytes key = new Bytes();
    Value word = new Value();
    ByteLanes lanes = new ByteLanes();
    KeyCounts tokens =
        new KeyCounts(
            task.memory(),
            (token, count) -> {
              if (rules.clean(word.setText(token))) {
                KeyFormat.append(key.clear(), word, false, false);
                words.accept(key, count);
              }
            });
    return new MapStep() {
      @Override
      public void accept(Row row) throws IOException {
        Value value = cell.evaluate(row);
        if (!value.isNull()) {
          tokenizer.split(value.bytes(), value.start(), value.end(), lanes, tokens);
        }
      }

      @Override
      public void finish() throws IOException {
        tokens.flush();
      }
    };
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    Group word = new Group();
    Bytes row = new Bytes();
    Value scratch = new Value();
    return new ReduceStep() {
      private long count;

      @Override
      public void accept(byte[] key, int keyLength, byte[] value, int valueLength)
          throws IOException {
        if (!word.holds(key, keyLength)) {
          finish();
          word.enter(key, keyLength);
        }
        count += KeyCounts.countIn(value);
      }

      @Override
      public void finish() throws IOException {
        if (word.entered() && count >= minCount) {
          RowFormat.appendCell(word.startRow(row, scratch), scratch.setNumber(count));
          out.write(RowFormat.endRow(row));
        }
        count = 0;
      }
    };
  }
}
