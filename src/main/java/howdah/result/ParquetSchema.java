package howdah.result;

import static howdah.format.parquet.UnwritableValueException.show;

import howdah.engine.value.Decimal;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.format.file.PartFormat;
import howdah.format.parquet.Extremes;
import howdah.format.parquet.ParquetField;
import howdah.format.parquet.ParquetFormat;
import howdah.format.parquet.ParquetType;
import howdah.format.parquet.UnwritableValueException;
import howdah.storage.Column;
import howdah.storage.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses the type that each of a result's columns has in Parquet. */
public final class ParquetSchema {

  private final List<Column> columns;
  private final Extremes extremes;

  /** {@code extremes} must cover all the rows that will be written, in whichever file. */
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
          castOf(columns.get(i))
              .map(type -> field(column, type, false))
              .filter(extremes::fit)
              .orElseGet(() -> fieldFittingValues(column, false)));
    }
    fields.forEach(extremes::check);
    return new ParquetFormat(fields, List.of());
  }

  /** The type of the cast that gave the column its places, if one did. */
  public static Optional<ParquetType> castOf(Column column) {
    return Optional.ofNullable(column.rounding())
        .map(Rounding::cast)
        .flatMap(cast -> ParquetType.parse(cast, Type.DECIMAL));
  }

  /** A field that fits column {@code i}'s values. With {@code rounds}, places are cut to fit. */
  public ParquetField fieldFittingValues(int i, boolean rounds) {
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
            whole + places <= Decimal.LONG_DIGITS ? Decimal.LONG_DIGITS : ParquetType.MOST_DIGITS,
            places),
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

  public ParquetField field(int i, ParquetType stored, boolean rounds) {
    return new ParquetField(i, columns.get(i).name(), columns.get(i).type(), stored, rounds);
  }
}
