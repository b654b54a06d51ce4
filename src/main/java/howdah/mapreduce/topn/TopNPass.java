package howdah.mapreduce.topn;

import howdah.mapreduce.expression.Expression;
import howdah.mapreduce.pass.BestRows;
import howdah.mapreduce.pass.Group;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.pass.Pass;
import howdah.mapreduce.pass.ReduceStep;
import howdah.mapreduce.pass.Scan;
import howdah.mapreduce.pass.SplitOrigin;
import howdah.mapreduce.pass.Task;
import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.row.Value;
import howdah.mapreduce.shuffle.KeyFormat;
import howdah.mapreduce.shuffle.Shuffle;
import howdah.mapreduce.shuffle.SortKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks the rows of each group and keeps the first n. */
public final class TopNPass implements Pass {
  private static final long serialVersionUID = 1;

  private final @Nullable Expression where;
  private final List<Expression> groupBy;
  private final List<SortKey> orderBy;
  private final List<Expression> columns;
  private final long n;

  public TopNPass(
      @Nullable Expression where,
      List<Expression> groupBy,
      List<SortKey> orderBy,
      List<Expression> columns,
      long n) {
    this.where = where;
    this.groupBy = new ArrayList<>(groupBy);
    this.orderBy = new ArrayList<>(orderBy);
    this.columns = new ArrayList<>(columns);
    this.n = n;
  }

  @Override
  public int groupFields() {
    return groupBy.size();
  }

  @Override
  public Scan scan(int input) {
    return Scan.where(where).reading(groupBy).reading(columns).orderedBy(orderBy);
  }

  @Override
  public MapStep map(SplitOrigin source, Task task, Shuffle shuffle) {
    return new BestRows(groupBy, orderBy, columns, n, task, shuffle).where(where, task);
  }

  @Override
  public ReduceStep reduce(Task task, RowSink out) {
    Group group = new Group();
    Bytes row = new Bytes();
    Value scratch = new Value();
    return new ReduceStep() {
      private long rank;

      @Override
      public void accept(byte[] key, int keyLength, byte[] value, int valueLength)
          throws IOException {
        int groupEnd = KeyFormat.skip(key, 0, groupBy.size());
        if (!group.holds(key, groupEnd)) {
          group.enter(key, groupEnd);
          rank = 0;
        }
        if (++rank <= n) {
          RowFormat.appendCell(group.startRow(row, scratch), scratch.setNumber(rank));
          KeyFormat.appendCells(
              key, KeyFormat.skip(key, groupEnd, orderBy.size()), keyLength, row, scratch);
          out.write(RowFormat.endRow(row));
        }
      }
    };
  }
}
