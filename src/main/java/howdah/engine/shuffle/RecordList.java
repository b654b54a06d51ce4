package howdah.engine.shuffle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbered records that are added at the end and dropped from either end. They are kept in blocks,
 * which go to disk while the list is over its memory. Reading is quick near the last record read.
 */
public final class RecordList {
  private static final int LARGEST_BLOCK = 32 << 10;

  private final Scratch scratch;
  private final long memory;
  private final long blockBytes;
  private final NavigableMap<Long, Block> blocks = new TreeMap<>();
  private @Nullable Block last;
  private long start;
  private long end;
  private long heldBytes;
  private @Nullable BlockFile file;
  private int storedBlocks;

  private static final class Block {
    final long first;
    long end;
    long bytes;

    /** Null while they are on disk. */
    @Nullable List<byte[]> records = new ArrayList<>();

    long offset;

    Block(long first) {
      this.first = first;
      end = first;
    }

    boolean has(long number) {
      return first <= number && number < end;
    }
  }

  public RecordList(Scratch scratch, long memory) {
    this.scratch = scratch;
    this.memory = memory;
    blockBytes = Math.min(LARGEST_BLOCK, memory / 4 + 1);
  }

  /** The number of the first record that it still has. */
  public long start() {
    return start;
  }

  /** The number that the next record will get. */
  public long end() {
    return end;
  }

  public void add(byte[] record) throws IOException {
    if (last == null || last.records == null || last.bytes >= blockBytes) {
      // The newest full block stays, so that a list that grows and shrinks there needs no disk.
      Map.Entry<Long, Block> older = last == null ? null : blocks.lowerEntry(last.first);
      if (heldBytes > memory && older != null) {
        store(older.getValue());
      }
      last = new Block(end);
      blocks.put(end, last);
    }
    append(last, record);
    end++;
  }

  private void append(Block block, byte[] record) {
    requireNonNull(block.records).add(record);
    block.end++;
    resize(block, record.length + Spool.RECORD_OVERHEAD);
  }

  private void resize(Block block, long bytes) {
    block.bytes += bytes;
    heldBytes += bytes;
  }

  public void dropLast() throws IOException {
    Block block = requireNonNull(last);
    if (block.records == null) {
      List<byte[]> records = load(block);
      drop(block);
      block = new Block(block.first);
      for (byte[] record : records) {
        append(block, record);
      }
      blocks.put(block.first, block);
      last = block;
    }
    List<byte[]> records = requireNonNull(block.records);
    resize(block, -(records.remove(records.size() - 1).length + Spool.RECORD_OVERHEAD));
    block.end = --end;
    if (records.isEmpty()) {
      drop(block);
    }
  }

  /** Drops the records whose numbers are lower than this. */
  public void dropBefore(long number) throws IOException {
    start = Math.max(start, number);
    while (blocks.size() > 1 && blocks.firstEntry().getValue().end <= start) {
      drop(blocks.firstEntry().getValue());
    }
  }

  /** Drops all records, and numbers the next from 0. */
  public void clear() throws IOException {
    while (last != null) {
      drop(last);
    }
    start = 0;
    end = 0;
  }

  private void drop(Block block) throws IOException {
    blocks.remove(block.first);
    last = blocks.isEmpty() ? null : blocks.lastEntry().getValue();
    block.end = block.first; // So no reader goes on using it.
    if (block.records != null) {
      heldBytes -= block.bytes;
    } else if (--storedBlocks == 0) {
      requireNonNull(file).delete();
      file = null;
    }
  }

  private void store(Block block) throws IOException {
    if (block.records != null) {
      file = file == null ? new BlockFile(scratch) : file;
      block.offset = file.append(block.records);
      block.records = null;
      heldBytes -= block.bytes;
      storedBlocks++;
    }
  }

  private List<byte[]> load(Block block) throws IOException {
    return requireNonNull(file).read(block.offset);
  }

  public Reader reader() {
    return new Reader();
  }

  /** Reads records by their number. It holds a copy of one block that is on disk. */
  public final class Reader {
    private Block block = new Block(0);
    private @Nullable List<byte[]> loaded;

    public byte[] get(long number) throws IOException {
      if (!block.has(number)) {
        block = requireNonNull(blocks.floorEntry(number)).getValue();
        loaded = null;
      }
      List<byte[]> records = block.records;
      if (records == null) {
        loaded = loaded == null ? load(block) : loaded;
        records = loaded;
      }
      return records.get((int) (number - block.first));
    }
  }
}
