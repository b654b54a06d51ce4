package howdah.dataset.read.input;

import static java.util.Objects.requireNonNullElse;

import howdah.mapreduce.row.Type;
import howdah.text.LowerCaseName;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a dataset's files. Null means "work it out".
 *
 * @param quote one character, or empty for none
 * @param comment what comment lines start with, or empty if there are none
 */
public record ReadOptions(
    @Nullable FileFormat format,
    @Nullable String sheet,
    @Nullable Character delimiter,
    @Nullable String quote,
    @Nullable Escape escape,
    @Nullable String comment,
    @Nullable Integer skipRows,
    @Nullable Integer skipFooter,
    @Nullable Boolean header,
    @Nullable Totals totals,
    boolean fill,
    List<String> columns,
    List<GivenType> types,
    List<String> datePatterns,
    List<String> nullValues,
    @Nullable DecimalMark decimal,
    @Nullable DateOrder dateOrder,
    boolean trim,
    OnBadRow onBadRow) {
  /** How users write an empty {@code quote} or {@code comment}. */
  public static final String NONE = "none";

  /** How users write the delimiter of columns that are lined up. */
  public static final String SPACES = "spaces";

  public record GivenType(String column, Type type) {}

  /** The options that format 1 stored have no patterns. */
  public ReadOptions {
    datePatterns = requireNonNullElse(datePatterns, List.of());
  }

  /** The same options with this format, and these of the ones that name columns. */
  public ReadOptions with(
      FileFormat chosen, List<GivenType> someTypes, List<String> patterns, List<String> nulls) {
    return new ReadOptions(
        chosen,
        sheet,
        delimiter,
        quote,
        escape,
        comment,
        skipRows,
        skipFooter,
        header,
        totals,
        fill,
        columns,
        someTypes,
        patterns,
        nulls,
        decimal,
        dateOrder,
        trim,
        onBadRow);
  }

  public ReadOptions with(FileFormat chosen) {
    return with(chosen, types, datePatterns, nullValues);
  }

  public boolean skipsBadRows() {
    return onBadRow == OnBadRow.SKIP;
  }

  @Schema(enumeration = {"double", "backslash"})
  public enum Escape implements LowerCaseName {
    DOUBLE,
    BACKSLASH;

    public static Escape fromString(String text) {
      return LowerCaseName.parse(Escape.class, text);
    }
  }

  @Schema(enumeration = {"keep", "skip"})
  public enum Totals implements LowerCaseName {
    KEEP,
    SKIP;

    public static Totals fromString(String text) {
      return LowerCaseName.parse(Totals.class, text);
    }
  }

  @Schema(enumeration = {"point", "comma"})
  public enum DecimalMark implements LowerCaseName {
    POINT,
    COMMA;

    public static DecimalMark fromString(String text) {
      return LowerCaseName.parse(DecimalMark.class, text);
    }
  }

  @Schema(enumeration = {"dmy", "mdy"})
  public enum DateOrder implements LowerCaseName {
    DMY,
    MDY;

    public static DateOrder fromString(String text) {
      return LowerCaseName.parse(DateOrder.class, text);
    }
  }

  @Schema(enumeration = {"fail", "skip"})
  public enum OnBadRow implements LowerCaseName {
    FAIL,
    SKIP;

    public static OnBadRow fromString(String text) {
      return LowerCaseName.parse(OnBadRow.class, text);
    }
  }
}
