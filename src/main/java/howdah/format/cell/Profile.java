package howdah.format.cell;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of one column, in memory that does not grow with it. The profiles of
 * consecutive pieces {@linkplain #merge merge} into the profile of the whole.
 */
@SuppressWarnings("EnumOrdinal") // Every cell of a file passes here, so arrays stand in for maps.
public final class Profile implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int KINDS = Kind.values().length;

  private final @Nullable Tally[] tallies = new Tally[KINDS];
  private @Nullable Collisions collisions;

  /** How many cells were written as null. */
  long nulls;

  boolean wroteFraction;

  public long quotedCells;
  public boolean hasQuotedEmpty;
  public boolean hasBareEmpty;

  /** Starts to look for {@link Collisions} among up to {@code capacity} distinct numbers. */
  void watchForCollisions(int capacity) {
    collisions = new Collisions(capacity);
  }

  public void add(Cell cell, int file, long line) {
    if (cell.kind == Kind.EMPTY) {
      return;
    }
    tally(cell.kind.ordinal()).add(cell, file, line);
    if (collisions != null && cell.kind == Kind.NUMBER) {
      collisions.add(cell, file, line);
    }
  }

  /** For a cell whose {@linkplain Forms form} has been added before. */
  void addFamiliar(Kind kind, char[] text, int start, int end) {
    tally(kind.ordinal()).addValue(text, start, end);
  }

  /** Adds the cell if it is one of a column's few words, and says whether it was. */
  boolean addIfRepeated(char[] text, int start, int end) {
    Tally words = tallies[Kind.TEXT.ordinal()];
    return words != null && words.addIfRepeated(text, start, end);
  }

  private Tally tally(int kind) {
    Tally tally = tallies[kind];
    if (tally == null) {
      tally = new Tally();
      tallies[kind] = tally;
    }
    return tally;
  }

  /** Makes line numbers count from the start of the file, which has {@code lines} earlier ones. */
  public void shiftLines(long lines) {
    for (Tally tally : tallies) {
      if (tally != null) {
        tally.shiftLines(lines);
      }
    }
    if (collisions != null) {
      collisions.shiftLines(lines);
    }
  }

  /** Adds the profile of the rows that follow. {@code later} must not be used again. */
  public void merge(Profile later) {
    for (int kind = 0; kind < KINDS; kind++) {
      Tally more = later.tallies[kind];
      if (more != null) {
        tally(kind).merge(more);
      }
    }
    if (collisions == null) {
      collisions = later.collisions;
    } else if (later.collisions != null) {
      collisions.merge(later.collisions);
    }
    nulls += later.nulls;
    quotedCells += later.quotedCells;
    wroteFraction |= later.wroteFraction;
    hasQuotedEmpty |= later.hasQuotedEmpty;
    hasBareEmpty |= later.hasBareEmpty;
  }

  /** The cells of these kinds, taken together. Empty cells are not counted. */
  public Tally of(Kind... kinds) {
    Tally together = new Tally();
    for (Kind kind : kinds) {
      Tally tally = tallies[kind.ordinal()];
      if (tally != null) {
        together.merge(tally);
      }
    }
    return together;
  }

  public long count(Kind... kinds) {
    long count = 0;
    for (Kind kind : kinds) {
      Tally tally = tallies[kind.ordinal()];
      count += tally == null ? 0 : tally.count();
    }
    return count;
  }

  /** Null unless {@link ColumnPlan#collisionCapacity} is above zero. */
  public @Nullable Collisions collisions() {
    return collisions;
  }

  /** Whether the column has both {@code ""} and bare empty cells, as PostgreSQL's exports do. */
  public boolean hasEmptiesOfBothKinds() {
    return hasQuotedEmpty && hasBareEmpty;
  }

  /**
   * Whether the column has values and even its empty cells are all quoted, which makes the quotes
   * mean nothing.
   */
  public boolean isAllInQuotes() {
    return hasQuotedEmpty
        && !hasBareEmpty
        && quotedCells > 0
        && quotedCells == count(Kind.values());
  }

  public long nulls() {
    return nulls;
  }

  /** Whether a number was written that has digits after its decimal mark, even zeros. */
  public boolean wroteFraction() {
    return wroteFraction;
  }
}
