package howdah.storage;

import howdah.format.scan.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Deals files' row groups out to portions, in order. With the groups laid end to end and cut at
 * every multiple of a split's size, each goes to the stretch that holds its middle. So there are no
 * more portions than stretches, however the groups fall.
 */
final class Division {
  /** So that no task's list of files grows with the table. */
  private static final int MOST_CHUNKS_IN_A_PORTION = 2000;

  interface Sink {
    /** The list is good only during the call. */
    void accept(List<Chunk> chunks, long weight, long rowsRuledOut) throws IOException;
  }

  private final long splitBytes;
  private final ToLongFunction<ManifestEntry.RowGroup> weights;
  private final Sink sink;
  private final List<Chunk> chunks = new ArrayList<>();
  private long portionStart;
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
      if (position > portionStart && (own > stretch || chunks.size() == MOST_CHUNKS_IN_A_PORTION)) {
        addChunk(entry, first, group);
        endPortion(0);
        first = group;
      }
      stretch = own;
      position += weight;
    }
    addChunk(entry, first, entry.groups().size());
  }

  /** The last portion, which may be empty, also answers for the rows of files that go unread. */
  void finish(long rowsRuledOut) throws IOException {
    endPortion(rowsRuledOut);
  }

  private void addChunk(ManifestEntry entry, int first, int end) {
    if (end > first) {
      chunks.add(entry.chunk(first, end));
    }
  }

  private void endPortion(long rowsRuledOut) throws IOException {
    sink.accept(chunks, position - portionStart, rowsRuledOut);
    chunks.clear();
    portionStart = position;
  }
}
