package howdah.engine.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.expression.Expression;
import howdah.engine.expression.ListWriter;
import howdah.engine.expression.Projection;
import howdah.engine.expression.RowFilter;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.sort.BestRows;
import howdah.engine.sort.Ordering;
import howdah.engine.sort.Ranks;
import howdah.engine.sort.Sorter;
import howdah.engine.value.Bytes;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.RowWriter;
import howdah.engine.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The rows that an aggregate with a {@link Sequence} sends through the shuffle, and what becomes of
 * them. Each has the group's keys, the order's keys, its place in the input if that matters, and
 * the value.
 */
final class SequenceRows {

  private final Sequence sequence;
  private final Expression argument;
  private final int keys;
  private final Task task;
  private final long memory;
  private final boolean[] descending;

  SequenceRows(Sequence sequence, Expression argument, int keys, Task task, long memory) {
    this.sequence = sequence;
    this.argument = argument;
    this.keys = keys;
    this.task = task;
    this.memory = memory;
    descending = new boolean[keys + sequence.order.size() + (sequence.tiesKeepTheirOrder ? 2 : 1)];
    for (int i = 0; i < sequence.order.size(); i++) {
      descending[keys + i] = sequence.order.get(i).descending();
    }
  }

  /** A mapper's work on the rows of its input. */
  BatchSink sender(List<Expression> groupBy, int split, BatchSink shuffle) {
    BatchSink out =
        sequence.result == Sequence.Result.COMMONEST
            ? counting(shuffle)
            : sequence.result == Sequence.Result.FIRST
                ? new BestRows(keys, descending, 1, task, memory, shuffle)
                : sequence.distinct
                    ? new Groups(descending.length, Collections.emptyList(), task.rowLimit())
                        .sendingTo(shuffle, memory)
                    : shuffle;
    List<Expression> cells = new ArrayList<>(groupBy);
    sequence.order.forEach(key -> cells.add(key.expression()));
    cells.add(argument);
    RowFilter filter =
        new RowFilter(Collections.singletonList(sequence.condition), task.rowLimit());
    Projection projection = new Projection(cells, task.rowLimit());
    BatchSink next = sequence.tiesKeepTheirOrder ? placing(split, out) : out;
    return new Step.Running(next) {
      @Override
      public void accept(Batch batch) throws IOException {
        int[] rows = new int[batch.size];
        int count = filter.select(batch, rows);
        if (count > 0) {
          projection.apply(batch.keep(rows, count), next);
        }
      }
    };
  }

  private BatchSink counting(BatchSink shuffle) {
    BatchSink counts =
        new Groups(descending.length, Collections.singletonList(Totals.Kind.COUNT), task.rowLimit())
            .sendingTo(shuffle, memory);
    return new Step.Running(counts) {
      @Override
      public void accept(Batch batch) throws IOException {
        counts.accept(batch.beside(batch.column(batch.width() - 1)));
      }
    };
  }

  private static BatchSink placing(int split, BatchSink out) {
    return new Step.Running(out) {
      private long next = Ordering.firstPlace(split);

      @Override
      public void accept(Batch batch) throws IOException {
        int last = batch.width() - 1;
        out.accept(
            batch
                .columnsBetween(0, last)
                .beside(Longs.of(LongStream.range(next, next + batch.size).toArray()))
                .beside(batch.column(last)));
        next += batch.size;
      }
    };
  }

  /**
   * A reducer's work. On finishing, it gives {@code found} a row for each group, of its keys and
   * the aggregate.
   */
  ReduceStep receiver(BatchSink found) {
    BatchSink first =
        Ranks.firstOfEach(
            keys,
            1,
            batch ->
                found.accept(
                    batch.columnsBetween(0, keys).beside(batch.column(batch.width() - 1))));
    if (sequence.result == Sequence.Result.COMMONEST) {
      return commonest(first);
    }
    Sorter sorter = new Sorter(descending, task, memory);
    return ReduceStep.of(
        sorter,
        () -> {
          if (sequence.result == Sequence.Result.FIRST) {
            sorter.drainTo(first);
          } else {
            Joining joining = new Joining(found);
            sorter.drainTo(
                sequence.distinct ? Ranks.firstOfEach(descending.length, 1, joining) : joining);
            joining.finish();
          }
        });
  }

  /** Adds up each value's counts, and sorts by those before the order's own keys. */
  private ReduceStep commonest(BatchSink first) {
    MergedGroups counts =
        new MergedGroups(
            descending.length, Collections.singletonList(Totals.Kind.SUM), task, memory / 2);
    return ReduceStep.of(
        counts,
        () -> {
          Sorter sorter = new Sorter(ArrayUtils.insert(keys, descending, true), task, memory / 2);
          counts.drainTo(
              batch ->
                  sorter.accept(
                      batch
                          .columnsBetween(0, keys)
                          .beside(batch.column(descending.length))
                          .beside(batch.columnsBetween(keys, descending.length))));
          sorter.drainTo(first);
        });
  }

  /** Takes sorted rows, and makes one text of each group's values. */
  private final class Joining implements BatchSink {
    private final boolean isList = sequence.result == Sequence.Result.LIST;
    private final byte[] separator = (isList ? "," : sequence.separator).getBytes(UTF_8);
    private final Ranks ranks = new Ranks(keys);
    private final RowWriter groups;
    private final Bytes text = new Bytes();
    private final Value cell = new Value();
    private boolean isOpen;

    Joining(BatchSink found) {
      groups = new RowWriter(keys + 1, found);
    }

    @Override
    public void accept(Batch batch) throws IOException {
      long[] ranked = ranks.of(batch);
      Vector values = batch.column(batch.width() - 1);
      for (int row = 0; row < batch.size; row++) {
        if (ranked[row] == 0) {
          startGroup(batch, row);
        } else {
          text.append(separator);
        }
        values.get(row, cell);
        text.append(isList ? cell.setText(ListWriter.jsonOf(argument.type(), cell)) : cell);
        if (text.length() > task.rowLimit()) {
          throw new TooMuchDataException(
              "A group's string_agg or array_agg is over the limit of "
                  + task.rowLimit()
                  + " bytes. Make the groups smaller, or give it a filter.");
        }
      }
    }

    private void startGroup(Batch batch, int row) throws IOException {
      endGroup();
      for (int key = 0; key < keys; key++) {
        groups.set(key, batch.column(key).type, batch.column(key).get(row, cell));
      }
      text.clear().append(isList ? new byte[] {'['} : new byte[0]);
      isOpen = true;
    }

    private void endGroup() throws IOException {
      if (isOpen) {
        groups.set(keys, Type.STRING, cell.setText(isList ? text.append(']') : text));
        groups.endRow();
      }
    }

    @Override
    public void finish() throws IOException {
      endGroup();
      groups.flush();
    }
  }
}
