package howdah.mapreduce.join;

import howdah.mapreduce.expression.Evaluator;
import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.Group;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.row.Value;
import howdah.mapreduce.shuffle.KeyFormat;
import howdah.mapreduce.shuffle.KeyWriter;
import howdah.mapreduce.shuffle.Sorter;
import howdah.mapreduce.shuffle.Spool;
import java.io.IOException;
import java.util.Arrays;

/**
 * Pairs each input row with the partners that came before it under the same key. Partners, and the
 * joined rows waiting to be put in order, go to disk when there are many.
 */
final class Pairing implements ReduceStep {
  private final JoinPass pass;
  private final Task task;
  private final RowSink out;
  private final Group group = new Group();
  private final Spool partners;
  private final Sorter sorter;
  private final MapStep output;
  private final byte[] noPartner;
  private final Bytes joined = new Bytes();
  private final Bytes result = new Bytes();
  private final Row row = new Row();
  private final Value scratch = new Value();

  Pairing(JoinPass pass, Task task, RowSink out) {
    this.pass = pass;
    this.task = task;
    this.out = out;
    partners = new Spool(task);
    sorter = new Sorter(task);
    Bytes nulls = new Bytes();
    for (int i = 0; i < pass.with.width; i++) {
      RowFormat.appendNull(nulls);
    }
    noPartner = RowFormat.endRow(nulls).toArray();
    KeyWriter key = KeyWriter.ascending(pass.columns);
    Evaluator[] cells = Evaluator.allOf(pass.columns);
    MapStep step =
        pass.ordered
            ? pair -> sorter.add(key.append(pair, result.clear()))
            : pair -> out.write(Evaluator.project(cells, pair, result));
    output = step.where(pass.where, task);
  }

  @Override
  public void accept(byte[] key, int keyLength, byte[] value, int valueLength) throws IOException {
    if (!group.holds(key, keyLength - 1)) {
      finish();
      group.enter(key, keyLength - 1);
    }
    if (key[keyLength - 1] == JoinPass.PARTNER) {
      if (pass.kind != JoinPass.Kind.ANTI || partners.isEmpty()) {
        partners.add(Arrays.copyOf(value, valueLength));
      }
    } else if (partners.isEmpty()) {
      task.count(Count.UNMATCHED);
      if (pass.kind != JoinPass.Kind.INNER) {
        pair(value, valueLength, noPartner);
      }
    } else if (pass.kind != JoinPass.Kind.ANTI) {
      partners.forEach(partner -> pair(value, valueLength, partner));
    }
  }

  private void pair(byte[] input, int inputLength, byte[] partner) throws IOException {
    task.count(Count.JOINED);
    joined.clear().append(input, 0, inputLength - 1).append('\t').append(partner);
    output.accept(row.parse(joined));
  }

  @Override
  public void finish() throws IOException {
    partners.clear();
    sorter.drain(
        cells -> {
          KeyFormat.appendCells(cells, 0, cells.length, result.clear(), scratch);
          out.write(RowFormat.endRow(result));
        });
  }
}
