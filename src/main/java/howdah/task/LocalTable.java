package howdah.task;

import howdah.engine.hash.HeldTable;
import howdah.engine.pass.Task;
import howdah.engine.spill.BatchStore;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.GatheredSize;
import howdah.engine.vector.Positions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/**
 * A stage's output, for later stages of the same process. It is in memory for as long as there is
 * room, and then on the local disk. Each of its parts is written by one thread.
 */
final class LocalTable {

  private final NavigableMap<Integer, BatchStore> parts = new ConcurrentSkipListMap<>();

  /** Some consecutive blocks. */
  static final class Piece {
    private final List<IOSupplier<Batch>> blocks = new ArrayList<>();

    /** Gives the sink the piece's rows, until they end or the sink has had enough. */
    void read(BatchSink sink) throws IOException {
      for (int i = 0; i < blocks.size() && !sink.hasEnough(); i++) {
        sink.accept(blocks.get(i).get());
      }
    }
  }

  /** Writes a new part. Parts are read in the order of their numbers. */
  void write(int number, Task task, IOConsumer<BatchSink> rows) throws IOException {
    BatchStore part = new BatchStore(task, task.memory(), 0);
    parts.put(number, part);
    rows.accept(part);
    part.finish();
  }

  /** The table in pieces of about so many bytes, which threads can share. */
  List<Piece> pieces(long pieceBytes) {
    long blocks = parts.values().stream().mapToLong(BatchStore::blocks).sum();
    long count = 1 + Math.max(0, bytes() - 1) / pieceBytes;
    List<Piece> pieces = new ArrayList<>();
    long done = 0;
    for (BatchStore part : parts.values()) {
      for (int number : Positions.where(part.blocks(), any -> true)) {
        if (done++ * count / blocks >= pieces.size()) {
          pieces.add(new Piece());
        }
        pieces.get(pieces.size() - 1).blocks.add(() -> part.get(number));
      }
    }
    return pieces;
  }

  long bytes() {
    GatheredSize all = new GatheredSize();
    parts.values().forEach(part -> all.add(part.size()));
    return all.bytes();
  }

  private long rows() {
    return parts.values().stream().mapToLong(BatchStore::rows).sum();
  }

  long bytesInMemory() {
    return HeldTable.footprint(bytes(), rows());
  }

  /** All rows as one batch. With {@code isLastReading}, it frees each block as it goes. */
  Batch gather(boolean isLastReading) throws IOException {
    BatchBuilder all = new BatchBuilder(Math.toIntExact(rows()));
    for (BatchStore part : parts.values()) {
      if (isLastReading) {
        part.drainTo(all::append);
      } else {
        part.copyTo(all::append);
      }
    }
    return all.build();
  }

  void delete() throws IOException {
    for (BatchStore part : parts.values()) {
      part.delete();
    }
  }
}
