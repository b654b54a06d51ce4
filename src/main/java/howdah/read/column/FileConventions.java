package howdah.read.column;

import howdah.read.input.ReadOptions;
import howdah.read.line.Shape;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * What one file as a whole says of its decimal mark and its order of dates: by the options, by its
 * columns that were read with no doubt, and by its delimiter.
 */
final class FileConventions {
  private final Set<Convention> given = EnumSet.noneOf(Convention.class);
  private final Set<Convention> shown = EnumSet.noneOf(Convention.class);

  /** What doubtful columns suggest. That settles nothing, but it can put a default in doubt. */
  private final Set<Convention> suggested = EnumSet.noneOf(Convention.class);

  private final char delimiter;
  private final boolean commasPartColumns;

  FileConventions(Shape shape, ReadOptions options) {
    this(
        options,
        shape.dialect.delimiter,
        shape.names().size() > 1 || options.delimiter() != null || shape.file.sheet() != null);
  }

  /** For JSON, whose strings are taken to have a decimal point unless they show otherwise. */
  FileConventions(ReadOptions options) {
    this(options, ',', true);
  }

  private FileConventions(ReadOptions options, char delimiter, boolean partsColumns) {
    if (options.decimal() != null) {
      given.add(Convention.valueOf(options.decimal().name()));
    }
    if (options.dateOrder() != null) {
      given.add(Convention.valueOf(options.dateOrder().name()));
    }
    this.delimiter = delimiter;
    commasPartColumns = delimiter == ',' && partsColumns;
  }

  /** Records one column's clues. In a file of semicolons, 2,10 is a number rather than a list. */
  void note(Clues clues, boolean readWithoutDoubt) {
    boolean firm = readWithoutDoubt && (!clues.mayBeLists() || delimiter == ';');
    clues.shown().ifPresent((firm ? shown : suggested)::add);
  }

  /** Whichever of {@code either} and its opposite the user gave. */
  Optional<Convention> given(Convention either) {
    return oneOf(given, either);
  }

  /** Whichever of {@code either} and its opposite the file's clear columns agree on. */
  Optional<Convention> shown(Convention either) {
    return oneOf(shown, either);
  }

  Set<Convention> shown() {
    return Set.copyOf(shown);
  }

  /** Whether some column's values allow only this convention. */
  boolean isNeeded(Convention convention) {
    return shown.contains(convention) || suggested.contains(convention);
  }

  /** The convention to assume for a column whose own values show none, if one can be assumed. */
  Optional<Convention> assumed(Clues clues) {
    boolean point =
        clues.usual() == Convention.POINT
            && commasPartColumns
            && !clues.mayBeThousands()
            && !suggested.contains(Convention.COMMA);
    return given(clues.usual())
        .or(() -> shown(clues.usual()))
        .or(() -> point ? Optional.of(Convention.POINT) : Optional.empty());
  }

  /** The convention to offer first if the values show none. Semicolons suggest decimal commas. */
  Convention likelier(Clues clues) {
    Convention usual = clues.usual();
    if (isNeeded(usual) != isNeeded(usual.opposite())) {
      return isNeeded(usual) ? usual : usual.opposite();
    }
    return clues.mayBeThousands() || (usual == Convention.POINT && delimiter == ';')
        ? usual.opposite()
        : usual;
  }

  /** Whether the column's values, such as 2,10, are in this file as likely lists as numbers. */
  boolean couldBeLists(Clues clues) {
    Optional<Convention> mark = given(Convention.POINT).or(() -> shown(Convention.POINT));
    return clues.mayBeLists()
        && delimiter != ';'
        && mark.map(known -> known == Convention.POINT)
            .orElse(delimiter == ',' || clues.listsRise());
  }

  private static Optional<Convention> oneOf(Set<Convention> conventions, Convention either) {
    return conventions.contains(either) == conventions.contains(either.opposite())
        ? Optional.empty()
        : Optional.of(conventions.contains(either) ? either : either.opposite());
  }
}
