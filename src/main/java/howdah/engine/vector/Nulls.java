package howdah.engine.vector;

import howdah.engine.value.Type;
import howdah.engine.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A vector that has no values. */
public final class Nulls extends Vector {
  private static final boolean[] FOR_A_BATCH = marks(Batch.MOST_ROWS);

  public Nulls(int size) {
    super(Type.NULL, size, size <= Batch.MOST_ROWS ? FOR_A_BATCH : marks(size));
  }

  private static boolean[] marks(int size) {
    boolean[] all = new boolean[size];
    Arrays.fill(all, true);
    return all;
  }

  @Override
  Value valueAt(int row, Value into) {
    return into.setNull();
  }

  @Override
  public Vector select(int[] rows, int count) {
    return new Nulls(count);
  }

  @Override
  public Vector withNulls(boolean @Nullable [] others) {
    return this;
  }
}
