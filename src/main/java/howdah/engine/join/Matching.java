package howdah.engine.join;

import howdah.engine.expression.RowFilter;
import howdah.engine.hash.KeyTable;
import howdah.engine.hash.RowIndex;
import howdah.engine.pass.Count;
import howdah.engine.pass.Task;
import howdah.engine.spill.BatchStore;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs batches of a join's first side with partners, and writes the result.
 *
 * <p>It goes in rounds. The first gives each row its first partner, which mostly is its only one.
 * Each further round fills a batch with the next partners of the rows that still want some.
 */
final class Matching {
  private static final int FIRST_ROUND_UNDER_A_LIMIT = 16;

  private final JoinRule rule;
  private final Task task;
  private final @Nullable RowFilter conditions;
  private final BatchSink out;
  private final PairOrder.@Nullable FirstPairs firstPairs;

  /** For a full join, the partners that some row has taken. */
  private final BitSet taken = new BitSet();

  /**
   * The most pairs of the next round. Under a limit it starts small, so that a cutoff is soon
   * known.
   */
  private int roundSize;

  private final int mostPairs;

  /**
   * How many pairs were written beyond rows' first ones, and at how many to look for the cause
   * again.
   */
  private long repeatedPairs;

  private long nextSuspicion = Batch.MOST_ROWS;

  /** If partners come a part at a time, all that the parts are taken from. */
  private @Nullable BatchStore allPartners;

  Matching(JoinRule rule, @Nullable PairOrder order, Task task, BatchSink next) {
    this.rule = rule;
    this.task = task;
    conditions = rule.conditions.isEmpty() ? null : new RowFilter(rule.conditions, task.rowLimit());
    firstPairs = order == null ? null : order.firstPairs(rule, task, next);
    mostPairs =
        Batch.mostRowsOf(
            rule.kind.pairs() ? (long) rule.first.cells.length + rule.second.cells.length : 1);
    roundSize = order == null ? mostPairs : FIRST_ROUND_UNDER_A_LIMIT;
    out = firstPairs == null ? next : firstPairs.input;
  }

  void expectPartsOf(BatchStore partners) {
    allPartners = partners;
  }

  /** Writes all that is due for rows whose partners are all among these. */
  void join(Batch rows, Partners partners) throws IOException {
    boolean[] matched = new boolean[rows.size];
    pair(rows, partners, matched);
    conclude(rows, matched);
  }

  /** Writes the rows' pairs with these partners, and marks the rows that have one. */
  void pair(Batch rows, Partners partners, boolean[] matched) throws IOException {
    for (int index = 0; index < partners.indexes.length; index++) {
      for (int from = 0, to; from < rows.size; from = to) {
        to = Math.min(rows.size, from + roundSize);
        new Rounds(rows, partners, index, matched).run(from, to);
      }
    }
  }

  /** Writes what is due once the rows have been offered all partners. */
  void conclude(Batch rows, boolean[] matched) throws IOException {
    boolean writesMatched = rule.kind == JoinKind.SEMI || rule.kind == JoinKind.KEY_FILTER;
    int[] written = new int[rows.size];
    int count = 0;
    for (int row = 0; row < rows.size; row++) {
      written[count] = row;
      count += matched[row] == writesMatched ? 1 : 0;
    }
    if (rule.kind != JoinKind.KEY_FILTER) {
      task.count(Count.UNMATCHED, writesMatched ? rows.size - count : count);
    }
    Batch cells = rows.columns(rule.first.cells);
    if (rule.kind == JoinKind.MARK) {
      long[] marks = new long[rows.size];
      Arrays.setAll(marks, row -> matched[row] ? 1 : 0);
      out.accept(cells.beside(new Longs(Type.BOOLEAN, marks, 0, rows.size, null)));
    } else if (count > 0 && rule.kind != JoinKind.INNER) {
      out.accept(
          rule.kind.pairs()
              ? cells.keep(written, count).beside(rule.second.nulls(count))
              : cells.keep(written, count));
    }
  }

  /** Call it after the last row that these partners are offered to. */
  void leave(Partners partners) throws IOException {
    if (rule.kind == JoinKind.FULL) {
      int[] alone = Positions.where(partners.rows.size, partner -> !taken.get(partner));
      taken.clear();
      Batch left = partners.rows.columns(rule.second.cells).keep(alone, alone.length);
      for (int from = 0; from < left.size; from += mostPairs) {
        Batch some = left.slice(from, Math.min(left.size, from + mostPairs));
        out.accept(rule.first.nulls(some.size).beside(some));
      }
    }
  }

  /** Writes the pairs that a limit has held back. */
  void finish() throws IOException {
    if (firstPairs != null) {
      firstPairs.input.finish();
    }
  }

  /** The work on one batch with one index. */
  private final class Rounds {
    private final Batch rows;
    private final Partners partners;
    private final int number;
    private final RowIndex index;
    private final boolean[] matched;

    /** The rows that want more, and for each the partner that is next. */
    private int[] open = {};

    private int[] next = {};
    private int count;

    Rounds(Batch rows, Partners partners, int number, boolean[] matched) {
      this.rows = rows;
      this.partners = partners;
      this.number = number;
      this.matched = matched;
      index = partners.indexes[number];
    }

    void run(int from, int to) throws IOException {
      open = Positions.between(from, to);
      next = index.first(rule.keysOf(rows, number).slice(from, to));
      count = to - from;
      dropThoseDone();
      dropThoseTooLate();
      int[] own = open;
      int[] theirs = next;
      boolean isFirst = true;
      for (int pairs = count; pairs > 0; isFirst = false) {
        offer(own, theirs, pairs, isFirst);
        roundSize = Math.min(mostPairs, 2 * roundSize);
        if (!index.hasRepeats()) {
          return;
        }
        advancePast(own, theirs, pairs);
        int each = roundSize / Math.max(1, count);
        own = new int[count * each];
        theirs = new int[own.length];
        pairs = 0;
        for (int i = 0; i < count; i++) {
          for (int partner = next[i], left = each;
              partner != RowIndex.NONE && left > 0;
              partner = index.next(partner), left--) {
            own[pairs] = open[i];
            theirs[pairs++] = partner;
          }
        }
      }
    }

    /** Moves each open row past the last partner that it has in these pairs. */
    private void advancePast(int[] own, int[] theirs, int pairs) throws IOException {
      next = new int[count];
      for (int pair = 0, i = 0; pair < pairs; pair++) {
        i += own[pair] == open[i] ? 0 : 1;
        next[i] = index.next(theirs[pair]);
      }
      dropThoseDone();
      dropThoseTooLate();
    }

    /**
     * Under a limit, drops the rows whose next pair could not be among the first. They count as
     * matched, since nulls come last, and so the row with nulls would be too late as well.
     */
    private void dropThoseTooLate() throws IOException {
      if (firstPairs == null || count == 0) {
        return;
      }
      int[] inTime = firstPairs.contenders(pairsOf(rows.select(open, count), next));
      for (int i = 0, kept = 0; i < count; i++) {
        if (kept < inTime.length && inTime[kept] == i) {
          kept++;
        } else {
          matched[open[i]] = true;
          next[i] = RowIndex.NONE;
        }
      }
      dropThoseDone();
    }

    /** It makes new arrays, since batches that were passed on refer to the old ones. */
    private void dropThoseDone() {
      boolean wantsAll = rule.kind.pairs();
      int[] stillOpen = new int[count];
      int[] stillNext = new int[count];
      int kept = 0;
      for (int i = 0; i < count; i++) {
        stillOpen[kept] = open[i];
        stillNext[kept] = next[i];
        kept += wantsAll || !matched[open[i]] ? ~next[i] >>> 31 : 0;
      }
      open = stillOpen;
      next = stillNext;
      count = kept;
    }

    private Batch pairsOf(Batch own, int[] theirs) {
      return own.columns(rule.first.cells)
          .beside(partners.rows.columns(rule.second.cells).select(theirs, own.size));
    }

    /** With {@code eachOnce}, no row is in two of the pairs. */
    private void offer(int[] own, int[] theirs, int size, boolean eachOnce) throws IOException {
      task.count(Count.JOINED, rule.kind == JoinKind.KEY_FILTER ? 0 : size);
      Batch pairs = pairsOf(eachOnce ? rows.keep(own, size) : rows.select(own, size), theirs);
      int[] good = conditions == null ? Positions.between(0, size) : new int[size];
      int passed = conditions == null ? size : conditions.select(pairs, good);
      if (number > 0) {
        good =
            Arrays.stream(good, 0, passed)
                .filter(pair -> !wasOffered(own[pair], theirs[pair]))
                .toArray();
        passed = good.length;
      }
      for (int i = 0; i < passed; i++) {
        matched[own[good[i]]] = true;
      }
      for (int i = 0; rule.kind == JoinKind.FULL && i < passed; i++) {
        taken.set(theirs[good[i]]);
      }
      if (passed > 0 && rule.kind.pairs()) {
        if (!eachOnce && (repeatedPairs += passed) >= nextSuspicion) {
          nextSuspicion = 4 * repeatedPairs;
          suspect(rule.keysOf(rows, number).slice(own[size / 2], own[size / 2] + 1));
        }
        out.accept(pairs.keep(good, passed));
      }
    }

    /** Whether an earlier index has found this pair too. */
    private boolean wasOffered(int row, int partner) {
      return IntStream.range(0, number)
          .anyMatch(
              key ->
                  (!rows.column(key).isNull(row) || rule.keys.nullsMatch.get(key))
                      && rows.column(key).order(row, partners.rows.column(key), partner, false)
                          == 0);
    }

    private void suspect(Batch key) throws IOException {
      KeyTable wanted = new KeyTable();
      wanted.add(key);
      long[] sharing = {0};
      BatchSink counting =
          some ->
              sharing[0] +=
                  IntStream.of(wanted.find(rule.keysOf(some, number)))
                      .filter(found -> found != KeyTable.ABSENT)
                      .count();
      if (allPartners != null) {
        allPartners.copyTo(counting);
      } else {
        for (int partner = index.first(key)[0];
            partner != RowIndex.NONE;
            partner = index.next(partner)) {
          sharing[0]++;
        }
      }
      task.suspect(rule.explain(key, sharing[0]), sharing[0]);
    }
  }
}
