package howdah.engine.join;

import howdah.engine.expression.Evaluator;
import howdah.engine.pass.Count;
import howdah.engine.pass.MapStep;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.value.Bytes;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Value;
import java.io.IOException;

/** Joins each row with a second side that is in memory. */
final class LookupStep implements Step {
  private static final long serialVersionUID = 1;

  private final JoinRule rule;
  private final String indexName;

  LookupStep(JoinRule rule, String indexName) {
    this.rule = rule;
    this.indexName = indexName;
  }

  @Override
  public MapStep before(MapStep next, Task task) {
    return new Lookup(next, task);
  }

  private final class Lookup extends Running {
    private final Evaluator[] keys = Evaluator.allOf(rule.first.keys);
    private final Evaluator[] cells = Evaluator.allOf(rule.first.cells);
    private final Bytes key = new Bytes();
    private final Bytes own = new Bytes();
    private final RowIndex partners;
    private final Matching matching;
    private final Task task;

    Lookup(MapStep next, Task task) {
      super(next);
      this.task = task;
      partners = task.index(indexName);
      Row joined = new Row();
      matching = new Matching(rule, task, bytes -> next.accept(joined.parse(bytes)));
    }

    @Override
    public void accept(Row row) throws IOException {
      int first = firstPartnerOf(row);
      if (first == RowIndex.NONE && (rule.kind == JoinKind.INNER || rule.kind == JoinKind.SEMI)) {
        task.count(Count.UNMATCHED);
        return;
      }
      try {
        Evaluator.project(cells, row, own);
        matching.start(own.array(), own.length());
        for (int at = first; at != RowIndex.NONE && matching.wantsMore(); at = partners.next(at)) {
          matching.with(partners.bytes(), partners.start(at), partners.start(at + 1));
          matching.offer();
        }
        matching.end();
      } catch (TooMuchDataException e) {
        long count = 0;
        for (int at = first; at != RowIndex.NONE; at = partners.next(at)) {
          count++;
        }
        throw rule.explain(e, key, count);
      }
    }

    private int firstPartnerOf(Row row) {
      key.clear();
      for (int i = 0; i < keys.length; i++) {
        Value value = keys[i].evaluate(row);
        if (value.isNull() && !rule.nullsMatch.get(i)) {
          return RowIndex.NONE;
        }
        RowFormat.appendCell(key, value);
      }
      return partners.first(key);
    }
  }
}
