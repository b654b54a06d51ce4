package howdah.mapreduce.shuffle;

import howdah.mapreduce.row.Bytes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Sorts any number of keys inside one task, by spilling sorted runs to disk and merging them. */
public final class Sorter {
  /** Bounds the files open, and the records in memory, during a merge. */
  private static final int MERGE_WIDTH = 64;

  private final Scratch scratch;
  private final List<byte[]> held = new ArrayList<>();
  private final Deque<RecordFile> runs = new ArrayDeque<>();
  private long heldBytes;

  public Sorter(Scratch scratch) {
    this.scratch = scratch;
  }

  public void add(Bytes key) throws IOException {
    held.add(key.toArray());
    heldBytes += key.length() + Spool.RECORD_OVERHEAD;
    if (heldBytes > scratch.memory()) {
      spill();
    }
  }

  /** Hands over all keys in order, and leaves the sorter empty. */
  public void drain(RecordSink sink) throws IOException {
    if (runs.isEmpty()) {
      drainHeld(sink);
      return;
    }
    spill();
    while (runs.size() > MERGE_WIDTH) {
      RecordFile merged = new RecordFile(scratch.newFile());
      merge(MERGE_WIDTH, merged::add);
      merged.open().close();
      runs.add(merged);
    }
    merge(runs.size(), sink);
  }

  private void spill() throws IOException {
    RecordFile run = new RecordFile(scratch.newFile());
    drainHeld(run::add);
    run.open().close();
    runs.add(run);
  }

  private void drainHeld(RecordSink sink) throws IOException {
    held.sort(Bytes::compare);
    for (byte[] key : held) {
      sink.accept(key);
    }
    held.clear();
    heldBytes = 0;
  }

  /** Merges the oldest runs and deletes them. */
  private void merge(int count, RecordSink sink) throws IOException {
    PriorityQueue<RecordFile.Cursor> cursors =
        new PriorityQueue<>((a, b) -> Bytes.compare(a.current(), b.current()));
    for (int i = 0; i < count; i++) {
      RecordFile run = runs.remove();
      advance(run.open(), cursors);
      run.delete(); // The open cursor keeps its content readable.
    }
    while (!cursors.isEmpty()) {
      RecordFile.Cursor least = cursors.remove();
      sink.accept(least.current());
      advance(least, cursors);
    }
  }

  private static void advance(RecordFile.Cursor cursor, Queue<RecordFile.Cursor> cursors)
      throws IOException {
    if (cursor.advance()) {
      cursors.add(cursor);
    } else {
      cursor.close();
    }
  }
}
