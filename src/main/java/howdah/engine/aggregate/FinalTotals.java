package howdah.engine.aggregate;

import howdah.engine.pass.Group;
import howdah.engine.pass.ReduceStep;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.KeyCounts;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.io.IOException;

/** Merges the mappers' totals, one group at a time, and writes the group's row. */
final class FinalTotals implements ReduceStep {
  private final AggregatePass pass;

  private final RowSink out;
  private final Group group = new Group();
  private final Row row = new Row();
  private final Bytes groupRow = new Bytes();

  private final Value scratch = new Value();
  private Total[] totals;

  FinalTotals(AggregatePass pass, RowSink out) {
    this.pass = pass;
    this.out = out;

    totals = Aggregate.newTotals(pass.aggregates);
    if (pass.groupBy.isEmpty()) {
      group.enter(new byte[0], 0); // As in SQL, this one group exists even with no rows.
    }
  }

  @Override
  public void accept(byte[] key, int keyLength, byte[] value, int valueLength) throws IOException {
    int groupEnd = KeyFormat.skip(key, 0, pass.groupBy.size());
    if (!group.holds(key, groupEnd)) {
      finish();
      group.enter(key, groupEnd);
      totals = Aggregate.newTotals(pass.aggregates);
    }
    int tag = (int) Bytes.readFixed(key, groupEnd, AggregatePass.TAG_BYTES);
    if (tag > 0) {
      KeyFormat.read(key, groupEnd + AggregatePass.TAG_BYTES, scratch);
      totals[tag - 1].see(scratch, KeyCounts.countIn(value));
      return;
    }
    row.parse(value, 0);
    for (int i = 0; i < totals.length; i++) {
      if (!row.read(i, scratch).isNull()) {
        totals[i].merge(scratch);
      }
    }
  }

  @Override
  public void finish() throws IOException {
    if (group.entered()) {
      group.startRow(groupRow, scratch);
      for (Total total : totals) {
        RowFormat.appendCell(groupRow, total.result(scratch));
      }
      out.write(RowFormat.endRow(groupRow));
    }
  }
}
