package howdah.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.expression.Evaluator;
import howdah.engine.pass.Count;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import java.io.IOException;

/**
 * Takes one row of a join's first side at a time, is offered its partners, and writes the result.
 */
final class Matching {
  private static final byte[] TRUE = "true\n".getBytes(UTF_8);
  private static final byte[] FALSE = "false\n".getBytes(UTF_8);

  private final JoinKind kind;
  private final Evaluator[] conditions;
  private final byte[] noPartner;
  private final Task task;
  private final RowSink out;
  private final Bytes joined = new Bytes();
  private final Row row = new Row();
  private int ownLength;
  private boolean matched;

  Matching(JoinRule rule, Task task, RowSink out) {
    kind = rule.kind;
    conditions = Evaluator.allOf(rule.conditions);
    noPartner = rule.second.nulls();
    this.task = task;
    this.out = out;
  }

  /** Starts on a row, given with its line feed. */
  void start(byte[] cells, int length) {
    ownLength = joined.clear().append(cells, 0, length - 1).append('\t').length();
    matched = false;
  }

  /** The row followed by a partner's cells. */
  Bytes with(byte[] partner, int start, int end) {
    joined.setLength(ownLength);
    return joined.append(partner, start, end);
  }

  /** Tests the pair that {@link #with} made, and says whether it meets the conditions. */
  boolean offer() throws IOException {
    task.count(Count.JOINED);
    if (conditions.length > 0 && !Evaluator.allHold(conditions, row.parse(joined))) {
      return false;
    }
    matched = true;
    if (kind.pairs()) {
      out.write(joined);
    }
    return true;
  }

  boolean wantsMore() {
    return !matched || kind.pairs();
  }

  /** Writes what is due once the row has been offered all its partners. */
  void end() throws IOException {
    if (!matched) {
      task.count(Count.UNMATCHED);
    }
    if (kind == JoinKind.MARK) {
      byte[] mark = matched ? TRUE : FALSE;
      out.write(with(mark, 0, mark.length));
    } else if (kind == (matched ? JoinKind.SEMI : JoinKind.ANTI)) {
      out.write(RowFormat.endRow(with(noPartner, 0, 0)));
    } else if (!matched && (kind == JoinKind.LEFT || kind == JoinKind.FULL)) {
      out.write(with(noPartner, 0, noPartner.length));
    }
  }
}
