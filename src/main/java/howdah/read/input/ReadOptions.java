package howdah.read.input;

import static java.util.Objects.requireNonNullElse;

import howdah.engine.value.Type;
import howdah.text.LowerCaseName;
import java.util.List;
import org.apache.commons.lang3.Strings;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a dataset's files. Null means "work it out".
 *
 * @param quote one character, or empty for none
 * @param comment what comment lines start with, or empty if there are none
 * @param rows the path of the array in JSON that holds the rows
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
    OnBadRow onBadRow,
    @Nullable QuotedEmpty quotedEmpty,
    @Nullable String rows) {
  /** How users write an empty {@code quote} or {@code comment}. */
  public static final String NONE = "none";

  /** How users write the delimiter of columns that are lined up. */
  public static final String SPACES = "spaces";

  public record GivenType(String column, Type type) {}

  /** Options that were stored in storage format 1 have no {@code datePatterns}. */
  public ReadOptions {
    datePatterns = requireNonNullElse(datePatterns, List.of());
  }

  /** A copy with the format, and the types, date patterns and null values, replaced. */
  public ReadOptions with(
      FileFormat chosen, List<GivenType> someTypes, List<String> patterns, List<String> nulls) {
    return with(chosen, someTypes, patterns, nulls, rows);
  }

  private ReadOptions with(
      @Nullable FileFormat chosen,
      List<GivenType> someTypes,
      List<String> patterns,
      List<String> nulls,
      @Nullable String rowsPath) {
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
        onBadRow,
        quotedEmpty,
        rowsPath);
  }

  public ReadOptions with(FileFormat chosen) {
    return with(chosen, types, datePatterns, nullValues);
  }

  public ReadOptions withRows(@Nullable String path) {
    return with(format, types, datePatterns, nullValues, path);
  }

  /**
   * A text to hash, equal for equal options. It leaves out {@code quotedEmpty} and {@code rows} if
   * both are null, so that it matches the hashes that release 0.2.0 stored.
   */
  public String identity() {
    return Strings.CS.removeEnd(toString(), ", quotedEmpty=null, rows=null]")
        + (quotedEmpty == null && rows == null ? "]" : "");
  }

  public boolean skipsBadRows() {
    return onBadRow == OnBadRow.SKIP;
  }

  @Schema(enumeration = {"double", "backslash"})
  public enum Escape implements LowerCaseName {
    DOUBLE,
    BACKSLASH
  }

  @Schema(enumeration = {"keep", "skip"})
  public enum Totals implements LowerCaseName {
    KEEP,
    SKIP
  }

  @Schema(enumeration = {"point", "comma"})
  public enum DecimalMark implements LowerCaseName {
    POINT,
    COMMA
  }

  @Schema(enumeration = {"dmy", "mdy"})
  public enum DateOrder implements LowerCaseName {
    DMY,
    MDY
  }

  @Schema(enumeration = {"string", "null"})
  public enum QuotedEmpty implements LowerCaseName {
    STRING,
    NULL
  }

  @Schema(enumeration = {"fail", "skip"})
  public enum OnBadRow implements LowerCaseName {
    FAIL,
    SKIP
  }
}
