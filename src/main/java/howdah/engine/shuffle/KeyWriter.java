package howdah.engine.shuffle;

import howdah.engine.expression.Evaluator;
import howdah.engine.expression.Expression;
import howdah.engine.row.Row;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.util.List;
import java.util.stream.Collectors;

/** Evaluates expressions into fields of {@link KeyFormat}. For one thread. */
public final class KeyWriter {
  public static final int POSITION_FIELDS = 2;

  private final Evaluator[] fields;
  private final boolean[] numeric;
  private final boolean[] descending;

  private final int split;
  private final Value position = new Value();
  private long rows;

  public KeyWriter(List<SortKey> keys) {
    this(keys, -1);
  }

  /** After the keys, it writes each row's place in the input: this split, and its number there. */
  public static KeyWriter thenPosition(List<SortKey> keys, int split) {
    return new KeyWriter(keys, split);
  }

  private KeyWriter(List<SortKey> keys, int split) {
    this.split = split;
    fields = new Evaluator[keys.size()];
    numeric = new boolean[keys.size()];
    descending = new boolean[keys.size()];
    for (int i = 0; i < fields.length; i++) {
      Expression expression = keys.get(i).expression();
      fields[i] = Evaluator.of(expression);
      numeric[i] = expression.type().isNumber();
      descending[i] = keys.get(i).descending();
    }
  }

  public static KeyWriter ascending(List<Expression> expressions) {
    return new KeyWriter(expressions.stream().map(SortKey::ascending).collect(Collectors.toList()));
  }

  public Bytes append(Row row, Bytes key) {
    for (int i = 0; i < fields.length; i++) {
      KeyFormat.append(key, fields[i].evaluate(row), numeric[i], descending[i]);
    }
    if (split >= 0) {
      KeyFormat.append(key, position.setNumber(split), true, false);
      KeyFormat.append(key, position.setNumber(rows++), true, false);
    }
    return key;
  }
}
