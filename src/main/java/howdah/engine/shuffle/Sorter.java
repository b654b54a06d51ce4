package howdah.engine.shuffle;

import howdah.engine.value.Bytes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of keys inside one task, by spilling sorted runs to disk and merging them. Given
 * a limit, it keeps only so many of the least keys, and never holds more than twice as many.
 */
public final class Sorter {
  /** Bounds the files that are open during a merge. */
  private static final int WIDEST_MERGE = 64;

  private final Scratch scratch;
  private final List<byte[]> held = new ArrayList<>();
  private final Deque<RecordFile> runs = new ArrayDeque<>();

  /** Whether the held keys are a few sorted runs, which a list's own sort merges in one pass. */
  private boolean heldInRuns = true;

  private long heldBytes;
  private long count;
  private int longestKey = 1;
  private long limit = Long.MAX_VALUE;

  /** Once the limit is reached, a key must sort before this one to be kept. */
  private byte @Nullable [] cutoff;

  public Sorter(Scratch scratch) {
    this.scratch = scratch;
  }

  /** Sets how many keys to keep, which must be at least one. Call it while the sorter is empty. */
  public void keepLeast(long keys) {
    limit = keys;
  }

  /** Whether a key that starts with these bytes could still be kept. */
  public boolean mayKeep(Bytes start) {
    if (cutoff == null) {
      return true;
    }
    int common = Math.min(start.length(), cutoff.length);
    int order = Bytes.compare(start.array(), 0, common, cutoff, 0, common);
    return order < 0 || (order == 0 && start.length() < cutoff.length);
  }

  public void add(Bytes key) throws IOException {
    if (!mayKeep(key)) {
      return;
    }
    hold(key.toArray());
    heldInRuns = false;
    count++;
    longestKey = Math.max(longestKey, key.length());
    if (count - limit >= (cutoff == null ? 0 : limit)) {
      dropSurplus();
    }
    if (heldBytes > scratch.memory()) {
      spill();
    }
  }

  /**
   * Does the part of the sorting that needs no other sorter, so that threads can share the work.
   */
  public void presort() {
    if (heldInRuns) {
      held.sort(Bytes::compare);
    } else {
      PrefixSort.sort(held);
    }
    heldInRuns = true;
  }

  /** Takes over the keys of another sorter, which must not be used again. */
  public void absorb(Sorter other) {
    other.held.forEach(this::hold);
    other.held.clear();
    runs.addAll(other.runs);
    count += other.count;
    longestKey = Math.max(longestKey, other.longestKey);
  }

  /** Hands over the keys in order, and leaves the sorter empty. */
  public void drain(RecordSink sink) throws IOException {
    if (runs.isEmpty()) {
      drainHeld(sink);
    } else {
      spill();
      // A merge holds one key of each run in memory.
      int width = (int) Math.max(2, Math.min(WIDEST_MERGE, scratch.memory() / longestKey));
      while (runs.size() > width) {
        RecordFile merged = new RecordFile(scratch);
        merge(width, merged::add);
        addRun(merged);
      }
      merge(runs.size(), sink);
    }
    count = 0;
    cutoff = null;
  }

  private void hold(byte[] key) {
    held.add(key);
    heldBytes += key.length + Spool.RECORD_OVERHEAD;
  }

  private void dropSurplus() throws IOException {
    if (runs.isEmpty()) {
      List<byte[]> least = new ArrayList<>();
      drain(least::add);
      least.forEach(this::hold);
      cutoff = least.get(least.size() - 1);
    } else {
      RecordFile least = new RecordFile(scratch);
      byte[][] last = new byte[1][];
      drain(
          key -> {
            least.add(key);
            last[0] = key;
          });
      addRun(least);
      cutoff = last[0];
    }
    count = limit;
  }

  private void spill() throws IOException {
    RecordFile run = new RecordFile(scratch);
    drainHeld(run::add);
    addRun(run);
  }

  private void addRun(RecordFile run) throws IOException {
    run.seal();
    runs.add(run);
  }

  private void drainHeld(RecordSink sink) throws IOException {
    presort();
    for (int i = 0; i < held.size() && i < limit; i++) {
      sink.accept(held.get(i));
    }
    held.clear();
    heldBytes = 0;
  }

  /** Merges the oldest runs and deletes them. */
  private void merge(int width, RecordSink sink) throws IOException {
    List<RecordFile> merged = new ArrayList<>();
    PriorityQueue<RecordFile.Cursor> cursors =
        new PriorityQueue<>((a, b) -> Bytes.compare(a.current(), b.current()));
    for (int i = 0; i < width; i++) {
      merged.add(runs.remove());
      advance(merged.get(i).open(), cursors);
    }
    for (long given = 0; given < limit && !cursors.isEmpty(); given++) {
      RecordFile.Cursor least = cursors.remove();
      sink.accept(least.current());
      advance(least, cursors);
    }
    for (RecordFile.Cursor unfinished : cursors) {
      unfinished.close();
    }
    for (RecordFile run : merged) {
      run.delete();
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
