package howdah.mapreduce.join;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.expression.Operator;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.Scan;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.shuffle.KeyFormat;
import howdah.mapreduce.shuffle.KeyWriter;
import howdah.mapreduce.shuffle.Shuffle;
import howdah.mapreduce.shuffle.SortKey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two tables on equal keys in the shuffle. A key is the join's fields and a byte that puts
 * the partners, from the second table, before the input's rows. The value is the row.
 *
 * <p>Under a limit, each side's key goes on with that side's share of the {@link #leadingColumns}.
 * The reducer then meets the pairs that come first in the result first, and need not form the rest.
 */
public final class JoinPass implements Pass {
  private static final long serialVersionUID = 1;
  static final int PARTNER = 0;
  private static final int INPUT = 1;

  public enum Kind {
    INNER,
    LEFT,
    ANTI
  }

  /** One of the two tables. */
  public static final class Side implements Serializable {
    private static final long serialVersionUID = 1;

    final List<Expression> keys;
    final int width;

    public Side(List<Expression> keys, int width) {
      this.keys = new ArrayList<>(keys);
      this.width = width;
    }
  }

  /** Which rows the join writes. Its expressions see the input's cells, then the partner's. */
  public static final class Output implements Serializable {
    private static final long serialVersionUID = 1;

    final @Nullable Expression where;
    final List<Expression> columns;
    final Order order;
    final List<SortKey> orderBy;
    final long limit;

    private Output(
        @Nullable Expression where,
        List<Expression> columns,
        Order order,
        List<SortKey> orderBy,
        long limit) {
      this.where = where;
      this.columns = new ArrayList<>(columns);
      this.order = order;
      this.orderBy = new ArrayList<>(orderBy);
      this.limit = limit;
    }

    /** All rows, for a stage that sorts them. */
    public static Output unordered(@Nullable Expression where, List<Expression> columns) {
      return new Output(where, columns, Order.ANY, Collections.emptyList(), NO_LIMIT);
    }

    /**
     * The first rows in an order, or by the join's key if that is empty. Their columns break ties.
     * With an order, each reducer writes its own first rows, and a later stage must merge them.
     */
    public static Output ordered(
        @Nullable Expression where, List<Expression> columns, List<SortKey> orderBy, long limit) {
      return new Output(
          where,
          columns,
          orderBy.isEmpty() ? Order.WITHIN_KEY : Order.WITHIN_REDUCER,
          orderBy,
          limit);
    }

    List<SortKey> sortKeys() {
      List<SortKey> keys = new ArrayList<>(orderBy);
      columns.forEach(column -> keys.add(new SortKey(column, false)));
      return keys;
    }
  }

  enum Order {
    ANY,
    WITHIN_KEY,
    WITHIN_REDUCER
  }

  final Kind kind;
  final Side with;
  final Output output;

  /** The keys as a message shows them. */
  final String keyNames;

  private final Side input;

  public JoinPass(Kind kind, Side input, Side with, String keyNames, Output output) {
    this.kind = kind;
    this.input = input;
    this.with = with;
    this.keyNames = keyNames;
    this.output = output;
  }

  /**
   * Under a limit, the plain columns that the result's order starts with. Reading one cannot fail,
   * so it is safe to look at them before the filter has passed a row.
   */
  List<SortKey> leadingColumns() {
    List<SortKey> leading = new ArrayList<>();
    for (SortKey key : output.sortKeys()) {
      if (output.limit == NO_LIMIT || key.expression().operator() != Operator.COLUMN) {
        break;
      }
      leading.add(key);
    }
    return leading;
  }

  private KeyWriter orderOfSide(boolean partners) {
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : leadingColumns()) {
      int index = key.expression().index();
      if ((index >= input.width) == partners) {
        int own = partners ? index - input.width : index;
        keys.add(new SortKey(Expression.column(own, key.expression().type()), key.descending()));
      }
    }
    return new KeyWriter(keys);
  }

  @Override
  public int groupFields() {
    return input.keys.size();
  }

  @Override
  public long limit() {
    return output.order == Order.WITHIN_REDUCER ? NO_LIMIT : output.limit;
  }

  /** Leaving a partner out would give its input row nulls, unless the join is an inner one. */
  @Override
  public Scan scan(int table) {
    Scan joined = Scan.where(output.where).orderedBy(output.sortKeys());
    if (table == 0) {
      return joined.between(0, input.width).reading(input.keys);
    }
    Scan partners = joined.between(input.width, input.width + with.width).reading(with.keys);
    return kind == Kind.INNER ? partners : partners.unfiltered();
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    boolean partners = source.input() > 0;
    KeyWriter fields = KeyWriter.ascending((partners ? with : input).keys);
    KeyWriter order = orderOfSide(partners);
    Bytes key = new Bytes();
    Bytes value = new Bytes();
    return row -> {
      fields.append(row, key.clear());
      if (partners && KeyFormat.hasNull(key)) {
        return; // So an input row with a null key finds no partner.
      }
      value.clear();
      if (!partners || kind != Kind.ANTI) {
        value.append(row.bytes(), row.start(), row.end());
      }
      shuffle.send(order.append(row, key.append(partners ? PARTNER : INPUT)), value);
    };
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new Pairing(this, task, out);
  }
}
