package howdah.read.input;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.lang3.ObjectUtils.firstNonNull;

import howdah.engine.value.Type;
import howdah.text.LowerCaseName;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a dataset's files. Null means "work it out".
 *
 * @param quote one character, or empty for none
 * @param comment what comment lines start with, or empty if there are none
 * @param rows the path of the array in JSON that holds the rows
 * @param forTable whether the files add to a table. A file may then lack columns, even those that
 *     options name.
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
    @Nullable String rows,
    boolean forTable) {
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
        rowsPath,
        forTable);
  }

  public ReadOptions with(FileFormat chosen) {
    return with(chosen, types, datePatterns, nullValues);
  }

  public ReadOptions withTypes(List<GivenType> others) {
    return with(format, others, datePatterns, nullValues, rows);
  }

  public ReadOptions withRows(@Nullable String path) {
    return with(format, types, datePatterns, nullValues, path);
  }

  /**
   * A text to hash, equal for equal options. It leaves out what release 0.2.0 did not have unless
   * that is set, so that it matches the hashes that it stored.
   */
  public String identity() {
    return Strings.CS.removeEnd(
            Strings.CS.removeEnd(toString(), ", forTable=false]"), ", quotedEmpty=null, rows=null")
        + "]";
  }

  /**
   * These options for a table's new files, and for all that they leave open, those of its earlier
   * files. Rows are skipped only if these say so.
   *
   * @param layout those of the latest files in the same format. How one format lays out its rows,
   *     and spells its numbers, says nothing of another.
   */
  public ReadOptions after(ReadOptions earlier, ReadOptions layout) {
    boolean sameNames =
        (header == null || header.equals(layout.header))
            && (columns.isEmpty() || columns.equals(layout.columns));
    boolean keepsNames = sameNames || (columns.isEmpty() && layout.header == null);
    return new ReadOptions(
        format,
        firstNonNull(sheet, layout.sheet),
        firstNonNull(delimiter, layout.delimiter),
        firstNonNull(quote, layout.quote),
        firstNonNull(escape, layout.escape),
        firstNonNull(comment, layout.comment),
        firstNonNull(skipRows, layout.skipRows),
        firstNonNull(skipFooter, layout.skipFooter),
        sameNames ? layout.header : header,
        firstNonNull(totals, layout.totals),
        fill || layout.fill,
        keepsNames ? layout.columns : columns,
        joined(earlier.types, types),
        joined(earlier.datePatterns, datePatterns),
        joined(earlier.nullValues, nullValues),
        firstNonNull(decimal, layout.decimal),
        firstNonNull(dateOrder, earlier.dateOrder),
        trim && layout.trim,
        onBadRow,
        firstNonNull(quotedEmpty, layout.quotedEmpty),
        firstNonNull(rows, layout.rows),
        /* forTable= */ true);
  }

  /** Of two entries for one column the later wins, so a repeat keeps its later place. */
  private static <T> List<T> joined(List<T> earlier, List<T> later) {
    return Stream.concat(earlier.stream().filter(entry -> !later.contains(entry)), later.stream())
        .toList();
  }

  /** A copy that gives outright what a reading of these options has worked out. */
  public ReadOptions settled(
      @Nullable Boolean hasHeader,
      List<String> names,
      @Nullable DecimalMark mark,
      @Nullable DateOrder order) {
    return new ReadOptions(
        format,
        sheet,
        delimiter,
        quote,
        escape,
        comment,
        skipRows,
        skipFooter,
        hasHeader,
        totals,
        fill,
        names,
        types,
        datePatterns,
        nullValues,
        firstNonNull(decimal, mark),
        firstNonNull(dateOrder, order),
        trim,
        onBadRow,
        quotedEmpty,
        rows,
        forTable);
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
