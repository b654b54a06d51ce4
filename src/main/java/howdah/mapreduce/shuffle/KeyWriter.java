package howdah.mapreduce.shuffle;

import howdah.mapreduce.expression.Evaluator;
import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import java.util.List;
import java.util.stream.Collectors;

/** Evaluates expressions into fields of {@link KeyFormat}. For one thread. */
public final class KeyWriter {
  private final Evaluator[] fields;
  private final boolean[] numeric;
  private final boolean[] descending;

  public KeyWriter(List<SortKey> keys) {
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
    return new KeyWriter(
        expressions.stream().map(each -> new SortKey(each, false)).collect(Collectors.toList()));
  }

  public Bytes append(Row row, Bytes key) {
    for (int i = 0; i < fields.length; i++) {
      KeyFormat.append(key, fields[i].evaluate(row), numeric[i], descending[i]);
    }
    return key;
  }
}
