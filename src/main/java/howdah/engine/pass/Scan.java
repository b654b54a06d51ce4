package howdah.engine.pass;

import howdah.engine.expression.Expression;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a stage needs of one of its inputs. Any other cell may be given to it as null. A format that
 * can leave the rest unread does so.
 */
public final class Scan implements Serializable {
  private static final long serialVersionUID = 1;

  /** Stands in a filter for a column of another table, whose value is not known. */
  public static final int FOREIGN = -1;

  /** Every row and every column. */
  public static final Scan WHOLE = new Scan(null, null, false);

  /** Null for all of them. */
  private final @Nullable BitSet columns;

  private final @Nullable Expression filter;
  private final boolean isApplied;

  private Scan(@Nullable BitSet columns, @Nullable Expression filter, boolean isApplied) {
    this.isApplied = isApplied;
    this.columns = columns;
    this.filter = filter;
  }

  /** The rows that pass the filter, and none of their columns but those that it reads. */
  public static Scan where(@Nullable Expression filter, boolean isApplied) {
    return new Scan(new BitSet(), filter, isApplied)
        .reading(filter == null ? Collections.emptyList() : Collections.singletonList(filter));
  }

  /** This scan, and the columns that these expressions read. */
  public Scan reading(List<Expression> expressions) {
    BitSet more = (BitSet) Objects.requireNonNull(columns).clone();
    expressions.forEach(
        expression ->
            expression.forEachColumn(
                column -> {
                  if (column != FOREIGN) {
                    more.set(column);
                  }
                }));
    return new Scan(more, filter, isApplied);
  }

  /** The same columns, of every row. */
  public Scan unfiltered() {
    return new Scan(columns, null, false);
  }

  public boolean reads(int column) {
    return columns == null || columns.get(column);
  }

  /** A row for which it cannot hold has no part in the stage's output. */
  public @Nullable Expression filter() {
    return filter;
  }

  /** Whether the filter is the first step of the feed, so that skipping rows changes no count. */
  public boolean isApplied() {
    return isApplied;
  }

  /**
   * The same scan of a table whose columns lie elsewhere. A column that it lacks becomes {@link
   * #FOREIGN}.
   */
  public Scan renumbered(IntUnaryOperator position) {
    if (columns == null) {
      return this;
    }
    BitSet moved = new BitSet();
    columns.stream().map(position).filter(column -> column != FOREIGN).forEach(moved::set);
    return new Scan(moved, filter == null ? null : filter.renumbered(position), isApplied);
  }
}
