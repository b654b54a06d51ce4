package howdah.engine.sort;

import howdah.engine.expression.Expression;
import howdah.engine.expression.Projection;
import howdah.engine.pass.Pass;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a row that is to be sorted: its group's keys, the order's, perhaps its place in
 * the input, and then its cells. No expression is there twice. All columns count, so rows that tie
 * are the same, and the order is one on every run.
 */
public final class Ordering implements Serializable {
  private static final long serialVersionUID = 1;

  /** A row's place is its split's number above these bits, and its number there below. */
  private static final int ROW_BITS = 40;

  private final List<Expression> keys = new ArrayList<>();
  private final List<Expression> others = new ArrayList<>();
  private final int groupKeys;
  private final boolean byPlace;
  private final boolean[] descending;
  private final int[] cellColumns;

  public Ordering(
      List<Expression> groupBy, List<SortKey> orderBy, boolean byPlace, List<Expression> cells) {
    this.byPlace = byPlace;
    Map<Expression, Integer> columns = new HashMap<>();
    groupBy.forEach(key -> addIfNew(key, columns, keys));
    groupKeys = keys.size();
    BitSet reversed = new BitSet();
    orderBy.forEach(
        key ->
            reversed.set(
                keys.size(), addIfNew(key.expression(), columns, keys) && key.descending()));
    cells.forEach(cell -> addIfNew(cell, columns, others));
    int place = byPlace ? 1 : 0;
    cellColumns =
        cells.stream()
            .mapToInt(columns::get)
            .map(column -> column < keys.size() ? column : column + place)
            .toArray();
    descending = new boolean[columns.size() + place];
    reversed.stream().forEach(column -> descending[column] = true);
  }

  private static boolean addIfNew(
      Expression expression, Map<Expression, Integer> columns, List<Expression> list) {
    return columns.putIfAbsent(expression, columns.size()) == null && list.add(expression);
  }

  /** How many columns the group's keys are. */
  public int groupKeys() {
    return groupKeys;
  }

  /** How many columns the group's keys and the order's are together. */
  public int keys() {
    return keys.size();
  }

  /** The expressions of its columns, if they do not include the row's place. */
  public List<Expression> columns() {
    return Stream.concat(keys.stream(), others.stream()).collect(Collectors.toList());
  }

  /** Each column's direction. */
  public boolean[] descending() {
    return descending.clone();
  }

  public int cells() {
    return cellColumns.length;
  }

  public Batch cellsOf(Batch sorted) {
    return sorted.columns(cellColumns);
  }

  /** Makes such rows of the input's. Of each group, it may drop all but the first {@code limit}. */
  public BatchSink before(BatchSink next, long limit, int split, Task task) {
    return limit == Pass.NO_LIMIT
        ? making(next, null, split, task)
        : before(bestRows(limit, task, task.memory(), next), split, task);
  }

  public BestRows bestRows(long limit, Task task, long memory, BatchSink next) {
    return new BestRows(groupKeys, descending, limit, task, memory, next);
  }

  /**
   * Makes such rows of the input's, but computes no cells for a row whose keys have already lost.
   */
  public BatchSink before(BestRows best, int split, Task task) {
    return making(best, best, split, task);
  }

  private BatchSink making(BatchSink next, @Nullable BestRows judge, int split, Task task) {
    Projection ofKeys = new Projection(keys, task.rowLimit());
    Projection ofOthers = new Projection(others, task.rowLimit());
    return new Step.Running(next) {
      private long place = firstPlace(split);

      @Override
      public void accept(Batch batch) throws IOException {
        ofKeys.applyBeside(batch, this::complete);
      }

      private void complete(Batch given, Batch ownKeys) throws IOException {
        Batch leading =
            byPlace
                ? ownKeys.beside(Longs.of(LongStream.range(place, place + given.size).toArray()))
                : ownKeys;
        place += given.size;
        Batch both = given.beside(leading);
        if (judge != null) {
          int[] rows = judge.contenders(leading);
          both = both.keep(rows, rows.length);
        }
        ofOthers.applyBeside(
            both,
            (some, rest) ->
                next.accept(some.columnsBetween(given.width(), some.width()).beside(rest)));
      }
    };
  }

  /** The place in the input of a split's first row. */
  public static long firstPlace(int split) {
    return (long) split << ROW_BITS;
  }
}
