package howdah.mapreduce.cell;

import howdah.mapreduce.row.Type;
import howdah.mapreduce.spelling.DateOrder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to convert one column of one file. Whoever makes it sets its fields, and then leaves it. */
public final class ColumnPlan implements Serializable {
  private static final long serialVersionUID = 1;

  /** What is written. A cell that is no such value comes out null, and its profile shows it. */
  public Type type = Type.STRING;

  /** Whether the user gave the type, which makes a cell that breaks it a bad row. */
  public boolean typeIsGiven;

  /** How to read a value that has two readings. Any other is read in the one way that it allows. */
  public char decimalMark = '.';

  public DateOrder dateOrder = DateOrder.DMY;

  /**
   * Whether the user gave the mark or the order, so that a value against it breaks a given type.
   */
  public boolean conventionIsGiven;

  /** The unit that a given type drops, empty for none, or null while that is not yet known. */
  public @Nullable String unit;

  public @Nullable String datePattern;
  public final List<String> nullValues = new ArrayList<>();

  /** Among how many distinct numbers to look for {@link Collisions}; zero for not at all. */
  public int collisionCapacity;
}
