package howdah.storage;

import howdah.format.scan.RowGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Assigns files' row groups to splits, in order. Picture the groups laid end to end and cut at
 * every multiple of {@code splitBytes}: each group goes to the split that holds its middle. So the
 * number of splits does not depend on where the groups' boundaries fall.
 */
final class Division {
  /** So that no task's list of files grows with the table. */
  private static final int MOST_STRETCHES_IN_A_SPLIT = 2000;

  interface Sink {
    /** Takes one split. {@code stretches} is valid only during the call. */
    void accept(List<RowGroups> stretches, long weight, long rowsRuledOut) throws IOException;
  }

  private final long splitBytes;
  private final ToLongFunction<ManifestEntry.RowGroup> weights;
  private final Sink sink;
  private final List<RowGroups> stretches = new ArrayList<>();
  private long splitStart;
  private long position;
  private long splitNumber;

  Division(long splitBytes, ToLongFunction<ManifestEntry.RowGroup> weights, Sink sink) {
    this.splitBytes = splitBytes;
    this.weights = weights;
    this.sink = sink;
  }

  void add(ManifestEntry entry) throws IOException {
    int first = 0;
    for (int group = 0; group < entry.groups().size(); group++) {
      long weight =
          weights.applyAsLong(entry.groups().get(group))
              + (group == 0 ? TableReaders.OPENING_BYTES : 0);
      long splitOfGroup = (position + weight / 2) / splitBytes;
      if (position > splitStart
          && (splitOfGroup > splitNumber || stretches.size() == MOST_STRETCHES_IN_A_SPLIT)) {
        addRowGroups(entry, first, group);
        endSplit(0);
        first = group;
      }
      splitNumber = splitOfGroup;
      position += weight;
    }
    addRowGroups(entry, first, entry.groups().size());
  }

  /** Ends the last split, which may be empty. It also counts the rows of pruned files. */
  void finish(long rowsRuledOut) throws IOException {
    endSplit(rowsRuledOut);
  }

  private void addRowGroups(ManifestEntry entry, int first, int end) {
    if (end > first) {
      stretches.add(entry.groups(first, end));
    }
  }

  private void endSplit(long rowsRuledOut) throws IOException {
    sink.accept(stretches, position - splitStart, rowsRuledOut);
    stretches.clear();
    splitStart = position;
  }
}
