package howdah.storage;

import howdah.format.scan.RowGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Deals files' row groups out to splits, in order. With the groups laid end to end and cut at every
 * multiple of a split's size, each goes to the split that holds its middle. So the number of splits
 * does not depend on how the groups fall.
 */
final class Division {
  /** So that no task's list of files grows with the table. */
  private static final int MOST_STRETCHES_IN_A_SPLIT = 2000;

  interface Sink {
    /** The list is good only during the call. */
    void accept(List<RowGroups> stretches, long weight, long rowsRuledOut) throws IOException;
  }

  private final long splitBytes;
  private final ToLongFunction<ManifestEntry.RowGroup> weights;
  private final Sink sink;
  private final List<RowGroups> stretches = new ArrayList<>();
  private long splitStart;
  private long position;
  private long stretch;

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
      long own = (position + weight / 2) / splitBytes;
      if (position > splitStart
          && (own > stretch || stretches.size() == MOST_STRETCHES_IN_A_SPLIT)) {
        addRowGroups(entry, first, group);
        endSplit(0);
        first = group;
      }
      stretch = own;
      position += weight;
    }
    addRowGroups(entry, first, entry.groups().size());
  }

  /** The last split, which may be empty, also answers for the rows of files that go unread. */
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
