package howdah.engine.window;

import static java.util.Objects.requireNonNull;

import howdah.engine.spill.BatchStore;
import howdah.engine.spill.Scratch;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.engine.vector.Longs;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The rows of the current partition that have arrived, from the first that is still needed. They
 * lie in blocks, which may also have rows of the partitions before and after.
 */
final class Partition {
  private final BatchStore blocks;
  private final Measures measures;

  /** The blocks that are not dropped, each by the number of its first row among all partitions'. */
  private final NavigableMap<Long, Integer> blockAt = new TreeMap<>();

  /** Among all partitions' rows, the numbers of this one's first, and of the next to be stored. */
  private long first;

  private long stored;
  private long size;
  private boolean complete;

  Partition(Measures measures, Scratch scratch, long memory) {
    this.measures = measures;
    blocks = new BatchStore(scratch, memory, memory);
  }

  Measures measures() {
    return measures;
  }

  /** Stores rows that {@link Measures} made. They have not arrived until {@link #grow} says so. */
  void store(Batch batch) throws IOException {
    batch.cut(
        BatchStore.LARGEST_BLOCK,
        some -> {
          blockAt.put(stored, blocks.blocks());
          blocks.accept(some);
          blocks.finish();
          stored += some.size;
        });
  }

  void grow(int rows) {
    size += rows;
  }

  /** How many rows have arrived. */
  long size() {
    return size;
  }

  boolean isComplete() {
    return complete;
  }

  void complete() {
    complete = true;
  }

  void dropBefore(long number) throws IOException {
    Long needed = blockAt.floorKey(first + number);
    while (needed != null && blockAt.firstKey() < needed) {
      blocks.drop(blockAt.pollFirstEntry().getValue());
    }
  }

  /** Goes on to the next partition. */
  void next() {
    first += size;
    size = 0;
    complete = false;
  }

  void delete() throws IOException {
    blocks.delete();
  }

  Cursor cursor() {
    return new Cursor();
  }

  /** Points at one row, by its number from 0. It holds that row's block. */
  final class Cursor {
    private Batch block = Batch.of(0);
    private long blockStart;
    private long[] peerGroups = {};
    private long number;
    private int row;

    Cursor moveTo(long other) throws IOException {
      long offset = first + other - blockStart;
      if (offset < 0 || offset >= block.size) {
        Map.Entry<Long, Integer> entry = requireNonNull(blockAt.floorEntry(first + other));
        block = blocks.get(entry.getValue());
        blockStart = entry.getKey();
        peerGroups = ((Longs) block.column(block.width() - 1)).values;
      }
      number = other;
      row = (int) (first + other - blockStart);
      return this;
    }

    long number() {
      return number;
    }

    /** The number of its group of peers, from 1. */
    long peerGroup() {
      return peerGroups[row];
    }

    Value read(int column, Value into) {
      return block.column(column).get(row, into);
    }

    Batch block() {
      return block;
    }

    int rowInBlock() {
      return row;
    }
  }
}
