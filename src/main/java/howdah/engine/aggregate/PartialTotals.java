package howdah.engine.aggregate;

import howdah.engine.expression.Evaluator;
import howdah.engine.pass.MapStep;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.shuffle.KeyCounts;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.KeyTable;
import howdah.engine.shuffle.KeyWriter;
import howdah.engine.shuffle.Shuffle;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Totals each group in the mapper, and sends the totals whenever they outgrow their memory. */
final class PartialTotals implements MapStep {
  private final List<Aggregate> aggregates;
  private final KeyWriter group;
  private final Evaluator[] arguments;
  private final boolean[] needsValues;
  private final long memory;
  private final Shuffle shuffle;
  private final KeyTable groups = new KeyTable();
  private final List<Total[]> totals = new ArrayList<>();
  private final KeyCounts values;
  private final Bytes key = new Bytes();
  private long totalBytes;

  PartialTotals(AggregatePass pass, long memory, Shuffle shuffle) {
    aggregates = pass.aggregates;
    group = KeyWriter.ascending(pass.groupBy);
    arguments = new Evaluator[aggregates.size()];
    needsValues = new boolean[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = Evaluator.of(aggregates.get(i).argument());
      needsValues[i] = aggregates.get(i).needsValues();
    }
    this.memory = memory;
    this.shuffle = shuffle;
    values = new KeyCounts(memory / 2, KeyCounts.sendingTo(shuffle));
  }

  @Override
  public void accept(Row row) throws IOException {
    int number = groups.meet(group.append(row, key.clear()));
    int groupEnd = key.length();
    if (number == totals.size()) {
      totals.add(Aggregate.newTotals(aggregates));
      totalBytes += Total.OVERHEAD * (arguments.length + 1L);
    }
    Total[] ofGroup = totals.get(number);
    for (int i = 0; i < arguments.length; i++) {
      Value value = arguments[i].evaluate(row);
      if (!value.isNull()) {
        totalBytes += ofGroup[i].add(value);
        if (needsValues[i]) {
          key.setLength(groupEnd);
          key.appendFixed(i + 1L, AggregatePass.TAG_BYTES);
          KeyFormat.append(key, value, aggregates.get(i).argument().type().isNumber(), false);
          values.add(key);
        }
      }
    }
    if (totalBytes + groups.footprint() > memory) {
      sendTotals();
    }
  }

  @Override
  public void finish() throws IOException {
    sendTotals();
    values.flush();
  }

  private void sendTotals() throws IOException {
    Bytes partials = new Bytes();
    Value scratch = new Value();
    for (int number = 0; number < totals.size(); number++) {
      partials.clear();
      for (Total total : totals.get(number)) {
        RowFormat.appendCell(partials, total.partial(scratch));
      }
      shuffle.send(
          groups.read(number, key).appendFixed(0, AggregatePass.TAG_BYTES), partials.append('\n'));
    }
    totals.clear();
    groups.clear();
    totalBytes = 0;
  }
}
