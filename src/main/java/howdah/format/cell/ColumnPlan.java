package howdah.format.cell;

import howdah.engine.spelling.DateOrder;
import howdah.engine.value.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How to convert one column of one file. The fields do not change once they are filled in. */
public final class ColumnPlan implements Serializable {
  private static final long serialVersionUID = 1;

  /** The type to write. A cell of another type comes out null, and the profile shows it. */
  public Type type = Type.STRING;

  /** Whether the user gave the type, which makes a cell that breaks it a bad row. */
  public boolean typeIsGiven;

  /** How to read a value that has two readings. Any other is read in the one way that it allows. */
  public char decimalMark = '.';

  public DateOrder dateOrder = DateOrder.DMY;

  /** Whether the user gave the mark or the order. A contrary value then breaks a given type. */
  public boolean conventionIsGiven;

  /** The unit that a given type drops, empty for none, or null while that is not yet known. */
  public @Nullable String unit;

  /** Whether a pair of quotes with nothing between is the empty string, and not null. */
  public boolean keepsEmptyStrings;

  /** Whether a number without quotes is a workbook's own, which always has a decimal point. */
  public boolean hasTypedNumbers;

  public @Nullable String datePattern;
  public final List<String> nullValues = new ArrayList<>();

  /** Among how many distinct numbers to look for {@link Collisions}; zero for not at all. */
  public int collisionCapacity;

  /** Whether the two plans convert every string in the same way. */
  public boolean readsAs(ColumnPlan other) {
    return type == other.type
        && typeIsGiven == other.typeIsGiven
        && decimalMark == other.decimalMark
        && dateOrder == other.dateOrder
        && conventionIsGiven == other.conventionIsGiven
        && Objects.equals(unit, other.unit)
        && Objects.equals(datePattern, other.datePattern)
        && nullValues.equals(other.nullValues);
  }
}
