package howdah.engine.window;

import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Scratch;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import howdah.engine.vector.RowWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * A queue of rows' numbers with a value each, from which either end can be dropped. Its middle goes
 * into a {@link BatchStore}, since it may be as long as a partition.
 */
final class Candidates {
  private static final int MOST_IN_A_BLOCK = 1024;

  private final Type type;
  private final long memory;
  private final BatchStore store;
  private final Deque<Candidate> front = new ArrayDeque<>();

  /** The numbers of the store's blocks. */
  private final Deque<Integer> middle = new ArrayDeque<>();

  private final Deque<Candidate> back = new ArrayDeque<>();
  private long bytesInBack;

  static final class Candidate {
    final long row;
    final Value value;

    Candidate(long row, Value value) {
      this.row = row;
      this.value = new Value().copy(value);
    }
  }

  Candidates(Type type, Scratch scratch, long memory) {
    this.type = type;
    this.memory = Math.min(memory / 4, BatchStore.LARGEST_BLOCK);
    store = new BatchStore(scratch, memory, memory / 2);
  }

  boolean isEmpty() {
    return front.isEmpty() && middle.isEmpty() && back.isEmpty();
  }

  void addLast(long row, Value value) throws IOException {
    back.addLast(new Candidate(row, value));
    bytesInBack += back.getLast().value.footprint();
    if (bytesInBack > memory && back.size() > 2) {
      storeOlderHalf();
    }
  }

  /** The newer half stays, so that a queue that grows and shrinks at its end needs no disk. */
  private void storeOlderHalf() throws IOException {
    int firstBlock = store.blocks();
    RowWriter rows = new RowWriter(2, store);
    Value number = new Value();
    for (int count = Math.min(MOST_IN_A_BLOCK, back.size() / 2); count > 0; count--) {
      Candidate older = back.removeFirst();
      bytesInBack -= older.value.footprint();
      rows.set(0, Type.INTEGER, number.setNumber(older.row));
      rows.set(1, type, older.value);
      rows.endRow();
    }
    rows.flush();
    store.finish();
    IntStream.range(firstBlock, store.blocks()).forEach(middle::addLast);
  }

  Candidate first() throws IOException {
    if (front.isEmpty() && !middle.isEmpty()) {
      load(middle.removeFirst(), front);
    }
    return front.isEmpty() ? back.getFirst() : front.getFirst();
  }

  Candidate last() throws IOException {
    if (back.isEmpty() && !middle.isEmpty()) {
      bytesInBack = load(middle.removeLast(), back);
    }
    return back.isEmpty() ? front.getLast() : back.getLast();
  }

  /** Call it after {@link #first}. */
  void dropFirst() {
    if (front.pollFirst() == null) {
      bytesInBack -= back.removeFirst().value.footprint();
    }
  }

  /** Call it after {@link #last}. */
  void dropLast() {
    if (back.isEmpty()) {
      front.removeLast();
    } else {
      bytesInBack -= back.removeLast().value.footprint();
    }
  }

  /** Returns the heap that the block's candidates take. */
  private long load(int number, Deque<Candidate> into) throws IOException {
    Batch block = store.take(number);
    Value value = new Value();
    long bytes = 0;
    for (int row = 0; row < block.size; row++) {
      into.addLast(
          new Candidate(((Longs) block.column(0)).values[row], block.column(1).get(row, value)));
      bytes += into.getLast().value.footprint();
    }
    return bytes;
  }

  void clear() throws IOException {
    front.clear();
    back.clear();
    bytesInBack = 0;
    while (!middle.isEmpty()) {
      store.drop(middle.removeFirst());
    }
  }
}
