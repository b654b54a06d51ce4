package howdah.engine.join;

import howdah.engine.expression.Expression;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Nulls;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which rows a join pairs, and what it writes of them, whether in the shuffle or in memory. */
public final class JoinRule implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int LONGEST_KEY_SHOWN = 120;

  /** One of the two tables. The join makes each of its rows into the keys and then other cells. */
  public static final class Side implements Serializable {
    private static final long serialVersionUID = 1;

    final List<Expression> columns;
    final int keys;

    /** Where among those columns each cell is that the join takes of a row. */
    final int[] cells;

    public Side(List<Expression> keys, List<Expression> cells) {
      this.keys = keys.size();
      columns = new ArrayList<>(keys);
      Map<Expression, Integer> positions = new HashMap<>();
      keys.forEach(key -> positions.putIfAbsent(key, keys.indexOf(key)));
      this.cells =
          cells.stream().mapToInt(cell -> positions.computeIfAbsent(cell, this::add)).toArray();
    }

    private Side(List<Expression> columns, int keys) {
      this.columns = new ArrayList<>(columns);
      this.keys = keys;
      cells = IntStream.range(0, columns.size()).toArray();
    }

    /** A table whose rows already start with the keys, and whose cells are all its columns. */
    public static Side stored(List<Expression> columns, int keys) {
      return new Side(columns, keys);
    }

    private int add(Expression cell) {
      columns.add(cell);
      return columns.size() - 1;
    }

    /** What stands for this side's cells where it has no row. */
    Batch nulls(int size) {
      return new Batch(size, cells.length, any -> new Nulls(size));
    }
  }

  /** How the two sides' keys are compared. */
  public static final class Keys implements Serializable {
    private static final long serialVersionUID = 1;

    final BitSet nullsMatch;
    final boolean anyOne;
    private final String names;

    /**
     * @param nullsMatch the keys in which a null equals a null
     * @param anyOne whether one equal key is enough, as in a join on {@code a = x or b = y}
     * @param names the keys as a message shows them
     */
    public Keys(BitSet nullsMatch, boolean anyOne, String names) {
      this.nullsMatch = nullsMatch;
      this.anyOne = anyOne;
      this.names = names;
    }
  }

  final JoinKind kind;
  final Side first;
  final Side second;
  final Keys keys;
  final List<Expression> conditions;

  /**
   * Rows pair if their keys are equal and the conditions hold.
   *
   * @param conditions over the first side's cells followed by the second's
   */
  public JoinRule(JoinKind kind, Side first, Side second, Keys keys, List<Expression> conditions) {
    this.kind = kind;
    this.first = first;
    this.second = second;
    this.keys = keys;
    this.conditions = new ArrayList<>(conditions);
  }

  /** How many leading columns are equal in every pair. */
  int sharedKeys() {
    return keys.anyOne ? 0 : first.keys;
  }

  /** How many indexes find the partners: one of all keys, or one of each. */
  int indexes() {
    return keys.anyOne ? first.keys : 1;
  }

  /** The columns of either side that an index goes by. */
  Batch keysOf(Batch rows, int index) {
    return keys.anyOne ? rows.columns(index) : rows.columnsBetween(0, first.keys);
  }

  BitSet nullsMatchIn(int index) {
    return keys.anyOne ? keys.nullsMatch.get(index, index + 1) : keys.nullsMatch;
  }

  /**
   * Says why the join may be writing too much, given one row's key and how many partners have it.
   */
  String explain(Batch key, long partners) {
    if (first.keys == 0) {
      return "A join has no equality between its tables, so each row is paired with "
          + partners
          + " others. Most likely a condition is missing.";
    }
    String text =
        IntStream.range(0, key.width())
            .mapToObj(index -> key.column(index).get(0, new Value()))
            .map(value -> value.isNull() ? "null" : value.text())
            .collect(Collectors.joining("', '"));
    return String.format(
        Locale.ROOT,
        "The join is on %s. %d rows of the other table have the key '%s', and each input row with that key pairs with them all."
            + " Most likely a column is missing from \"on\", or the other table repeats its keys and should be aggregated first.",
        keys.names,
        partners,
        text.length() > LONGEST_KEY_SHOWN ? text.substring(0, LONGEST_KEY_SHOWN) + "..." : text);
  }
}
