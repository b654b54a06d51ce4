package howdah.engine.join;

import howdah.engine.pass.Group;
import howdah.engine.pass.ReduceStep;
import howdah.engine.pass.Task;
import howdah.engine.shuffle.KeyFormat;
import howdah.engine.shuffle.Spool;
import howdah.engine.value.Bytes;
import howdah.engine.value.TooMuchDataException;
import howdah.engine.value.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Pairs each row with the partners that came before it under the same key. Partners go to disk when
 * there are many.
 */
final class Pairing implements ReduceStep {
  private final JoinRule rule;
  private final Pairs out;
  private final Matching matching;
  private final Spool partners;
  private final Group group = new Group();
  private final byte[] noRow;

  /** For a full join, the key's partners that some row has taken, by their number. */
  private final BitSet taken = new BitSet();

  private int partnerNumber;
  private boolean beyondLimit;

  Pairing(JoinRule rule, Task task, Pairs out) {
    this.rule = rule;
    this.out = out;
    matching = new Matching(rule, task, out);
    partners = new Spool(task);
    noRow = rule.first.nulls();
  }

  @Override
  public void accept(byte[] key, int keyLength, byte[] value, int valueLength) throws IOException {
    try {
      int groupEnd = KeyFormat.skip(key, 0, rule.first.keys.size());
      if (!group.holds(key, groupEnd)) {
        endKey();
        group.enter(key, groupEnd);
      }
      if (key[groupEnd] == JoinPass.ROW) {
        match(value, valueLength);
      } else if (key[groupEnd] == JoinPass.UNMATCHABLE) {
        writeAlone(value, valueLength);
      } else if (!rule.needsOnlyKeys() || partners.size() == 0) {
        partners.add(Arrays.copyOf(value, valueLength));
      }
    } catch (TooMuchDataException e) {
      throw explained(e);
    }
  }

  @Override
  public void finish() throws IOException {
    try {
      endKey();
      out.finish();
    } catch (TooMuchDataException e) {
      throw explained(e);
    }
  }

  private void match(byte[] row, int length) throws IOException {
    matching.start(row, length);
    partnerNumber = 0;
    beyondLimit = false;
    partners.visit(this::offer);
    // Nulls come last, so where a pair was beyond the limit, the row with nulls would be too.
    if (!beyondLimit) {
      matching.end();
    }
  }

  private boolean offer(byte[] partner) throws IOException {
    Bytes pair = matching.with(partner, 0, partner.length);
    beyondLimit = rule.kind.pairs() && !out.mayKeep(pair);
    if (!beyondLimit && matching.offer() && rule.kind == JoinKind.FULL) {
      taken.set(partnerNumber);
    }
    partnerNumber++;
    return !beyondLimit && matching.wantsMore();
  }

  private void endKey() throws IOException {
    if (rule.kind == JoinKind.FULL) {
      partnerNumber = 0;
      partners.visit(
          partner -> {
            if (!taken.get(partnerNumber++)) {
              writeAlone(partner, partner.length);
            }
            return true;
          });
      taken.clear();
    }
    out.endKey();
    partners.clear();
  }

  private void writeAlone(byte[] partner, int length) throws IOException {
    matching.start(noRow, noRow.length);
    out.write(matching.with(partner, 0, length));
  }

  private TooMuchDataException explained(TooMuchDataException failure) {
    return rule.explain(failure, group.startRow(new Bytes(), new Value()), partners.size());
  }
}
