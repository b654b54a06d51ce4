package howdah.mapreduce.join;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.shuffle.KeyFormat;
import howdah.mapreduce.shuffle.KeyWriter;
import howdah.mapreduce.shuffle.Shuffle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two tables on equal keys in the shuffle. A key is the join's fields and a byte that puts
 * the partners, from the second table, before the input's rows. The value is the row.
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

  final Kind kind;
  final Side with;

  /** These and the filter see the input's cells followed by the partner's. */
  final List<Expression> columns;

  final @Nullable Expression where;

  /** Whether rows with one key are put in order here; not if a sort follows anyway. */
  final boolean ordered;

  private final Side input;
  private final long limit;

  public JoinPass(
      Kind kind,
      Side input,
      Side with,
      @Nullable Expression where,
      List<Expression> columns,
      boolean ordered,
      long limit) {
    this.kind = kind;
    this.input = input;
    this.with = with;
    this.where = where;
    this.columns = new ArrayList<>(columns);
    this.ordered = ordered;
    this.limit = limit;
  }

  @Override
  public int groupFields() {
    return input.keys.size();
  }

  @Override
  public long limit() {
    return limit;
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    boolean partners = source.input() > 0;
    KeyWriter fields = KeyWriter.ascending((partners ? with : input).keys);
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
      shuffle.send(key.append(partners ? PARTNER : INPUT), value);
    };
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    return new Pairing(this, task, out);
  }
}
