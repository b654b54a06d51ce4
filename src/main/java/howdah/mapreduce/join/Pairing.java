package howdah.mapreduce.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.mapreduce.expression.Evaluator;
import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.Group;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.pass.TooMuchDataException;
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
import java.util.Locale;

/**
 * Pairs each input row with the partners that came before it under the same key. Partners, and the
 * joined rows waiting to be put in order, go to disk when there are many.
 */
final class Pairing implements ReduceStep {
  private static final int LONGEST_KEY_SHOWN = 120;

  private final JoinPass pass;
  private final Task task;
  private final RowSink out;
  private final Group group = new Group();
  private final Spool partners;
  private final Sorter sorter;
  private final KeyWriter leadingColumns;
  private final MapStep output;
  private final byte[] noPartner;
  private final Bytes joined = new Bytes();
  private final Bytes result = new Bytes();
  private final Row row = new Row();
  private final Value scratch = new Value();

  /** How many more rows the limit leaves room for. */
  private long wanted;

  Pairing(JoinPass pass, Task task, RowSink out) {
    this.pass = pass;
    this.task = task;
    this.out = out;
    partners = new Spool(task);
    sorter = new Sorter(task);
    wanted = pass.output.limit;
    sorter.keepLeast(Math.max(1, wanted));
    leadingColumns = new KeyWriter(pass.leadingColumns());
    Bytes nulls = new Bytes();
    for (int i = 0; i < pass.with.width; i++) {
      RowFormat.appendNull(nulls);
    }
    noPartner = RowFormat.endRow(nulls).toArray();
    KeyWriter key = new KeyWriter(pass.output.sortKeys());
    Evaluator[] cells = Evaluator.allOf(pass.output.columns);
    MapStep step =
        pass.output.order == JoinPass.Order.ANY
            ? pair -> out.write(Evaluator.project(cells, pair, result))
            : pair -> sorter.add(key.append(pair, result.clear()));
    output = step.where(pass.output.where, task);
  }

  @Override
  public void accept(byte[] key, int keyLength, byte[] value, int valueLength) throws IOException {
    try {
      int groupEnd = KeyFormat.skip(key, 0, pass.groupFields());
      if (!group.holds(key, groupEnd)) {
        if (pass.output.order == JoinPass.Order.WITHIN_KEY) {
          writeSorted();
        }
        partners.clear();
        group.enter(key, groupEnd);
      }
      if (key[groupEnd] != JoinPass.PARTNER) {
        pairWithPartners(value, valueLength);
      } else if (pass.kind != JoinPass.Kind.ANTI || partners.size() == 0) {
        partners.add(Arrays.copyOf(value, valueLength));
      }
    } catch (TooMuchDataException e) {
      throw explained(e);
    }
  }

  @Override
  public void finish() throws IOException {
    try {
      writeSorted();
      partners.clear();
    } catch (TooMuchDataException e) {
      throw explained(e);
    }
  }

  private void pairWithPartners(byte[] input, int length) throws IOException {
    if (partners.size() == 0) {
      task.count(Count.UNMATCHED);
      if (pass.kind != JoinPass.Kind.INNER) {
        pair(input, length, noPartner);
      }
    } else if (pass.kind != JoinPass.Kind.ANTI) {
      partners.visit(partner -> pair(input, length, partner));
    }
  }

  /**
   * Returns false if the pair lies beyond the limit. The partners come in the result's order, so
   * the row's pairs with the rest of them do too.
   */
  private boolean pair(byte[] input, int inputLength, byte[] partner) throws IOException {
    if (wanted == 0) {
      return false;
    }
    row.parse(joined.clear().append(input, 0, inputLength - 1).append('\t').append(partner));
    if (!sorter.mayKeep(leadingColumns.append(row, result.clear()))) {
      return false;
    }
    task.count(Count.JOINED);
    output.accept(row);
    return true;
  }

  private void writeSorted() throws IOException {
    sorter.drain(
        key -> {
          int cells = KeyFormat.skip(key, 0, pass.output.orderBy.size());
          KeyFormat.appendCells(key, cells, key.length, result.clear(), scratch);
          out.write(RowFormat.endRow(result));
          wanted--;
        });
    sorter.keepLeast(Math.max(1, wanted));
  }

  private TooMuchDataException explained(TooMuchDataException failure) {
    if (partners.size() < 2) {
      return failure;
    }
    Bytes cells = group.startRow(new Bytes(), scratch);
    String key = new String(cells.array(), 0, cells.length() - 1, UTF_8).replace("\t", "', '");
    return failure.because(
        String.format(
            Locale.ROOT,
            "The join is on %s. %d rows of the other table have the key '%s', and each input row with that key pairs with them all."
                + " Most likely a column is missing from \"on\", or the other table repeats its keys and should be aggregated first.",
            pass.keyNames,
            partners.size(),
            key.length() > LONGEST_KEY_SHOWN ? key.substring(0, LONGEST_KEY_SHOWN) + "..." : key));
  }
}
