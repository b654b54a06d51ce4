package howdah.format.parquet;

import howdah.engine.expression.Cast;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One of a result's columns that the published folder's name also gives, as {@code dt=2024-01-31}
 * does. The files leave it out, since pandas refuses a folder whose files repeat it.
 */
public final class FolderColumn implements Serializable {
  private static final long serialVersionUID = 1;

  private final int column;
  private final String name;
  private final String inFolder;

  /** {@link #inFolder} as Howdah spells it, or null if it is no value of the type. */
  private final @Nullable String expected;

  /** {@code inFolder} is the value in the folder's name, or empty for null. */
  public FolderColumn(int column, String name, Type type, String inFolder) {
    this.column = column;
    this.name = name;
    this.inFolder = inFolder;
    expected = type == Type.STRING || type == Type.NULL ? inFolder : Cast.literal(inFolder, type);
  }

  /** Every reader gives each row the folder's value, so a row with another would be changed. */
  void check(Batch batch) {
    Value cell = new Value();
    for (int row = 0; row < batch.size; row++) {
      check(batch.column(column).get(row, cell));
    }
  }

  private void check(Value cell) {
    if (cell.isNull() ? !inFolder.isEmpty() : !cell.text().equals(expected)) {
      throw new UnwritableValueException(
          name,
          "it has the value "
              + UnwritableValueException.show(cell)
              + ", but readers would give it the folder's, which is '"
              + inFolder
              + "'. Give the column another name, or leave it out");
    }
  }
}
