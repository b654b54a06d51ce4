package howdah.engine.hash;

import howdah.engine.value.ByteLanes;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchBuilder;
import howdah.engine.vector.Longs;
import howdah.engine.vector.Texts;
import howdah.engine.vector.Vector;

/**
 * Numbers distinct rows 0, 1, 2 and so on. A null equals a null.
 *
 * <p>A batch is looked up in rounds. Each finds a slot with the right hash for every row, and then
 * compares the keys a column at a time. So loops stay short, and their cache misses overlap. The
 * few rows whose hash has misled them go round again.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private final Hashing hashing = Hashing.random();
  private final BatchBuilder keys = new BatchBuilder();
  private Batch built = keys.build();

  /** The high half of a key's hash above its number plus one, or zero if the slot is free. */
  private long[] slots = new long[2];

  public int size() {
    return keys.size();
  }

  /** The keys, in the order of their numbers. */
  public Batch keys() {
    return built;
  }

  /** The heap that it takes, with what the next growth would add. */
  public long footprint() {
    return keys.footprint() + 2L * Long.BYTES * slots.length;
  }

  /** Each row's number. A new key gets the next. */
  public int[] add(Batch batch) {
    if (2L * (size() + batch.size) > slots.length) {
      resize(4 * Integer.highestOneBit(Math.max(1, size() + batch.size - 1)));
    }
    return lookUp(batch, true);
  }

  /** Each row's number, or {@link #ABSENT}. Threads may do this at once, if none adds. */
  public int[] find(Batch batch) {
    return lookUp(batch, false);
  }

  private int[] lookUp(Batch batch, boolean adds) {
    long[] hashes = hashing.of(batch);
    int[] numbers = new int[batch.size];
    int[] places = new int[batch.size];
    int[] pending = new int[batch.size];
    for (int row = 0; row < batch.size; row++) {
      places[row] = homeOf(hashes[row]) - 1;
      pending[row] = row;
    }
    for (int count = batch.size; count > 0; ) {
      int found = probe(batch, adds, hashes, places, numbers, pending, count);
      count = keepMisled(batch, numbers, pending, found);
    }
    return numbers;
  }

  /**
   * Moves each pending row on to the next slot that is free or has its hash. Returns how many have
   * found a hash, which stay pending.
   */
  private int probe(
      Batch batch,
      boolean adds,
      long[] hashes,
      int[] places,
      int[] numbers,
      int[] pending,
      int count) {
    int mask = slots.length - 1;
    int[] added = new int[adds ? count : 0];
    int fresh = 0;
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = pending[i];
      long tag = hashes[row] >>> 32;
      int place = (places[row] + 1) & mask;
      long slot;
      while ((slot = slots[place]) != 0 && slot >>> 32 != tag) {
        place = (place + 1) & mask;
      }
      numbers[row] = (int) slot - 1;
      if (slot != 0) {
        places[row] = place;
        pending[found++] = row;
      } else if (adds) {
        numbers[row] = size() + fresh;
        slots[place] = tag << 32 | (numbers[row] + 1);
        added[fresh++] = row;
      }
    }
    if (fresh > 0) {
      keys.append(batch, added, 0, fresh);
      built = keys.build();
    }
    return found;
  }

  /** Keeps the pending rows that differ from the key that they have found, and counts them. */
  private int keepMisled(Batch batch, int[] numbers, int[] pending, int count) {
    boolean[] differs = new boolean[count];
    for (int index = 0; count > 0 && index < batch.width(); index++) {
      markDifferences(batch.column(index), built.column(index), numbers, pending, differs);
    }
    int misled = 0;
    for (int i = 0; i < count; i++) {
      if (differs[i]) {
        pending[misled++] = pending[i];
      }
    }
    return misled;
  }

  private static void markDifferences(
      Vector given, Vector held, int[] numbers, int[] rows, boolean[] differs) {
    boolean hasNoNulls = given.nulls == null && held.nulls == null;
    if (hasNoNulls
        && given instanceof Longs
        && held instanceof Longs
        && ((Longs) given).scale == ((Longs) held).scale) {
      long[] givenValues = ((Longs) given).values;
      long[] heldValues = ((Longs) held).values;
      for (int i = 0; i < differs.length; i++) {
        differs[i] |= givenValues[rows[i]] != heldValues[numbers[rows[i]]];
      }
    } else if (hasNoNulls && given instanceof Texts) {
      markDifferences((Texts) given, (Texts) held, numbers, rows, differs);
    } else {
      for (int i = 0; i < differs.length; i++) {
        differs[i] |= given.order(rows[i], held, numbers[rows[i]], false) != 0;
      }
    }
  }

  private static void markDifferences(
      Texts given, Texts held, int[] numbers, int[] rows, boolean[] differs) {
    ByteLanes ofGiven = new ByteLanes();
    ByteLanes ofHeld = new ByteLanes();
    for (int i = 0; i < differs.length; i++) {
      int at = given.start(rows[i]);
      int end = given.end(rows[i]);
      int other = held.start(numbers[rows[i]]);
      long difference = ((long) end - at) ^ (held.end(numbers[rows[i]]) - other);
      for (; at < end && difference == 0; at += Long.BYTES, other += Long.BYTES) {
        difference =
            ByteLanes.keep(
                ofGiven.at(given.dictionary.bytes, at) ^ ofHeld.at(held.dictionary.bytes, other),
                Math.min(Long.BYTES, end - at));
      }
      differs[i] |= difference != 0;
    }
  }

  /** It rests on the hash's high half alone, so a slot says where it belongs. */
  private int homeOf(long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  private void resize(int length) {
    long[] old = slots;
    slots = new long[length];
    for (long slot : old) {
      if (slot != 0) {
        int place = homeOf(slot);
        while (slots[place] != 0) {
          place = (place + 1) & (length - 1);
        }
        slots[place] = slot;
      }
    }
  }
}
