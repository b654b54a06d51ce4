package howdah.engine.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a number for each combination of dictionary entries, so that work on strings is done
 * once for all the rows that have the same entries. For one thread.
 */
public final class EntryCache {
  private final IntSupplier mostCombinations;

  private List<Dictionary> dictionaries = Collections.emptyList();

  /** For each combination, its number plus one. Null until the dictionaries look worth it. */
  private int @Nullable [] known;

  /** Each combination takes four bytes. */
  public EntryCache(IntSupplier mostCombinations) {
    this.mostCombinations = mostCombinations;
  }

  /**
   * Each row's number, or null unless all columns are strings whose entries are likely to repeat.
   *
   * @param numbering is given one row for each new combination, by its position in the batch
   */
  public int @Nullable [] numbersOf(Batch batch, UnaryOperator<int[]> numbering) {
    int[] numbers = tableFor(batch);
    if (numbers == null) {
      return null;
    }
    int[] combinations = combinationsIn(batch);
    int[] fresh = new int[batch.size];
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      if (numbers[combinations[row]] == 0) {
        numbers[combinations[row]] = -1;
        fresh[count++] = row;
      }
    }
    if (count > 0) {
      known = null; // It has marks in it, should the numbering fail.
      int[] found = numbering.apply(Arrays.copyOf(fresh, count));
      for (int i = 0; i < count; i++) {
        numbers[combinations[fresh[i]]] = found[i] + 1;
      }
      known = numbers;
    }
    for (int row = 0; row < batch.size; row++) {
      combinations[row] = numbers[combinations[row]] - 1;
    }
    return combinations;
  }

  public void clear() {
    known = null;
  }

  private int @Nullable [] tableFor(Batch batch) {
    List<Dictionary> given = new ArrayList<>();
    long combinations = 1;
    for (int index = 0; index < batch.width(); index++) {
      if (!(batch.column(index) instanceof Texts)) {
        return null;
      }
      given.add(((Texts) batch.column(index)).dictionary);
      combinations *= given.get(index).size + 1L;
      if (combinations > mostCombinations.getAsInt()) {
        return null;
      }
    }
    boolean same = given.equals(dictionaries);
    dictionaries = given;
    if (!same || known == null) {
      known = same || 2 * combinations <= batch.size ? new int[(int) combinations] : null;
    }
    return known;
  }

  /** A null counts as the entry after its dictionary's last. */
  private static int[] combinationsIn(Batch batch) {
    int[] combinations = new int[batch.size];
    for (int index = 0; index < batch.width(); index++) {
      Texts texts = (Texts) batch.column(index);
      int entries = texts.dictionary.size;
      for (int row = 0; row < combinations.length; row++) {
        combinations[row] =
            combinations[row] * (entries + 1) + (texts.isNull(row) ? entries : texts.entries[row]);
      }
    }
    return combinations;
  }
}
