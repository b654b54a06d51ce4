package howdah.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.expression.Expression;
import howdah.engine.row.RowFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.TooMuchDataException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** Which rows a join pairs, and what it writes of them, whether in the shuffle or in memory. */
public final class JoinRule implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int LONGEST_KEY_SHOWN = 120;

  /** One of the two tables: its keys, and the cells that the join takes of each row. */
  public static final class Side implements Serializable {
    private static final long serialVersionUID = 1;

    final List<Expression> keys;
    final List<Expression> cells;

    public Side(List<Expression> keys, List<Expression> cells) {
      this.keys = new ArrayList<>(keys);
      this.cells = new ArrayList<>(cells);
    }

    /** What stands for this side's cells where it has no row. */
    byte[] nulls() {
      Bytes row = new Bytes();
      cells.forEach(cell -> RowFormat.appendNull(row));
      return RowFormat.endRow(row).toArray();
    }
  }

  final JoinKind kind;
  final Side first;
  final Side second;
  final BitSet nullsMatch;
  final List<Expression> conditions;
  private final String keyNames;

  /**
   * Rows pair if their keys are equal and the conditions hold.
   *
   * @param nullsMatch the keys in which a null equals a null
   * @param conditions over the first side's cells followed by the second's
   * @param keyNames the keys as a message shows them
   */
  public JoinRule(
      JoinKind kind,
      Side first,
      Side second,
      BitSet nullsMatch,
      List<Expression> conditions,
      String keyNames) {
    this.kind = kind;
    this.first = first;
    this.second = second;
    this.nullsMatch = nullsMatch;
    this.conditions = new ArrayList<>(conditions);
    this.keyNames = keyNames;
  }

  /** Whether one partner of a key is as good as any other, and its cells do not matter. */
  boolean needsOnlyKeys() {
    return !kind.pairs() && conditions.isEmpty();
  }

  /** Adds the likely cause to a failure, given the key's cells and how many partners have them. */
  TooMuchDataException explain(TooMuchDataException failure, Bytes key, long partners) {
    if (partners < 2 || !kind.pairs()) {
      return failure;
    } else if (first.keys.isEmpty()) {
      return failure.because(
          "A join has no equality between its tables, so each row is paired with "
              + partners
              + " others. Most likely a condition is missing.");
    }
    String text = new String(key.array(), 0, key.length() - 1, UTF_8).replace("\t", "', '");
    return failure.because(
        String.format(
            Locale.ROOT,
            "The join is on %s. %d rows of the other table have the key '%s', and each input row with that key pairs with them all."
                + " Most likely a column is missing from \"on\", or the other table repeats its keys and should be aggregated first.",
            keyNames,
            partners,
            text.length() > LONGEST_KEY_SHOWN
                ? text.substring(0, LONGEST_KEY_SHOWN) + "..."
                : text));
  }
}
