package howdah.result;

import static howdah.format.parquet.UnwritableValueException.show;

import howdah.engine.row.Type;
import howdah.engine.row.Value;
import howdah.engine.spelling.Names;
import howdah.error.Messages;
import howdah.format.file.PartFormat;
import howdah.format.parquet.Extremes;
import howdah.format.parquet.FolderColumn;
import howdah.format.parquet.ParquetField;
import howdah.format.parquet.ParquetFormat;
import howdah.format.parquet.ParquetType;
import howdah.format.parquet.UnwritableValueException;
import howdah.publish.Neighbours;
import howdah.storage.Column;
import howdah.storage.PartitionFolders;
import howdah.storage.Rounding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the type that each of a result's columns has in Parquet. */
public final class ParquetSchema {
  private static final int LONG_DIGITS = 18;

  private final List<Column> columns;
  private final Extremes extremes;

  /** The extremes are of all the rows that will be written, in whichever file. */
  public ParquetSchema(List<Column> columns, Extremes extremes) {
    this.columns = columns;
    this.extremes = extremes;
  }

  /** For a file that stands alone, in which nothing is rounded. */
  PartFormat forDownload() {
    List<ParquetField> fields = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      fields.add(
          castOf(i)
              .map(type -> field(column, type, false))
              .filter(extremes::fit)
              .orElseGet(() -> byValues(column, false)));
    }
    fields.forEach(extremes::check);
    return new ParquetFormat(fields, List.of());
  }

  /**
   * For a folder that is read as one table with its neighbours.
   *
   * @param folders those named {@code key=value} that its path ends in, with slashes between
   */
  public PartFormat forPublication(
      Map<Integer, ParquetType> declared, Neighbours neighbours, String folders) {
    Map<String, String> inFolders = new HashMap<>();
    PartitionFolders.pairsIn(folders).forEach((key, value) -> inFolders.put(Names.key(key), value));
    List<ParquetField> fields = new ArrayList<>();
    List<FolderColumn> leftOut = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String inFolder = inFolders.get(Names.key(column.name()));
      if (inFolder == null) {
        fields.add(published(i, declared.get(i), neighbours.of(column.name()).orElse(null)));
      } else {
        leftOut.add(new FolderColumn(i, column.name(), column.type(), inFolder));
      }
    }
    if (fields.isEmpty()) {
      throw new UnwritableValueException(
          columns.get(0).name(),
          "the folder's name gives it, and a file needs a column of its own. Add another column");
    }
    fields.forEach(extremes::check);
    return new ParquetFormat(fields, leftOut);
  }

  private ParquetField published(
      int i, @Nullable ParquetType declared, Neighbours.@Nullable Neighbour neighbour) {
    Column column = columns.get(i);
    boolean isQuotient = Rounding.QUOTIENT.equals(column.rounding());
    ParquetType own = declared != null ? declared : castOf(i).orElse(null);
    boolean bound = neighbour != null && neighbour.hasValues();
    if (own != null) {
      if (neighbour != null && bound && !own.agreesWith(neighbour.type())) {
        throw disagreement(column, own.toString(), neighbour);
      }
      // Whoever declares a floating-point type asks for the nearest number that it has.
      return field(
          i, neighbour != null && bound ? neighbour.type() : own, isQuotient || own.isFloating());
    }
    if (neighbour != null) {
      ParquetType theirs = neighbour.type();
      boolean takes =
          theirs.isWritable() && (!extremes.hasValues(i) || theirs.takes(column.type()));
      // That earlier days happened to need few places is no reason to round a quotient.
      ParquetField field =
          field(i, theirs, isQuotient && !theirs.isWhole() && !neighbour.followsValues());
      if (takes && (bound || extremes.fit(field))) {
        return field;
      } else if (bound) {
        throw disagreement(column, column.shownType().spelling(), neighbour);
      }
    }
    ParquetField usual = field(i, ParquetType.usualFor(column.type()), isQuotient);
    return extremes.fit(usual) ? usual : byValues(i, isQuotient);
  }

  private static UnwritableValueException disagreement(
      Column column, String own, Neighbours.Neighbour neighbour) {
    return new UnwritableValueException(
        column.name(),
        "it is %s here, but %s in %s, and other engines could not read the two as one table. Give it that type with a cast or in output.columns, or publish the other partitions again"
            .formatted(own, neighbour.type(), Messages.fileName(neighbour.folder())));
  }

  private Optional<ParquetType> castOf(int i) {
    return Optional.ofNullable(columns.get(i).rounding())
        .map(Rounding::cast)
        .flatMap(cast -> ParquetType.parse(cast, Type.DECIMAL));
  }

  /**
   * A decimal has as many places as its values need, or as there is room for if it may be rounded.
   */
  private ParquetField byValues(int i, boolean rounds) {
    Type type = columns.get(i).type();
    ParquetField usual = field(i, ParquetType.usualFor(type), false);
    if (!type.isNumber() || (type == Type.INTEGER && extremes.fit(usual))) {
      return usual;
    }
    int whole = extremes.hasValues(i) ? Extremes.wholeDigits(extremes.widest(i)) : 0;
    int needed = extremes.hasValues(i) ? Extremes.places(extremes.finest(i)) : 0;
    int places = rounds ? Math.max(0, Math.min(needed, ParquetType.MOST_DIGITS - whole)) : needed;
    if (whole + places > ParquetType.MOST_DIGITS) {
      throw tooManyDigits(i, whole + places);
    }
    return field(
        i,
        ParquetType.decimal(
            whole + places <= LONG_DIGITS ? LONG_DIGITS : ParquetType.MOST_DIGITS, places),
        rounds);
  }

  private UnwritableValueException tooManyDigits(int i, int digits) {
    Value widest = extremes.widest(i);
    Value finest = extremes.finest(i);
    boolean alone =
        Extremes.places(finest) == Extremes.places(widest)
            || Extremes.wholeDigits(widest) == Extremes.wholeDigits(finest);
    String values =
        alone
            ? show(Extremes.places(finest) > 0 ? finest : widest) + " needs"
            : show(widest) + " and " + show(finest) + " together need";
    return new UnwritableValueException(
        columns.get(i).name(),
        "%s %d digits, and its readers hold %d. Round the column, cast it to a string, or use CSV"
            .formatted(values, digits, ParquetType.MOST_DIGITS));
  }

  private ParquetField field(int i, ParquetType stored, boolean rounds) {
    return new ParquetField(i, columns.get(i).name(), columns.get(i).type(), stored, rounds);
  }
}
