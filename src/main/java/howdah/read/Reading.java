package howdah.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import howdah.format.csv.Dialect;
import howdah.format.csv.SkippedNote;
import howdah.format.text.Compression;
import howdah.read.column.Convention;
import howdah.read.column.Layout;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadOptions;
import howdah.read.line.Shape;
import howdah.read.line.Skipped;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
    description =
        "Every option in force for a file, given or worked out. Null where none was needed.")
public record Reading(
    FileFormat format,
    @Nullable String encoding,
    boolean gzip,
    @Schema(description = "gzip, bzip2 or zstd, if the file is packed.")
        @Nullable String compression,
    @Nullable String sheet,
    @Nullable String rows,
    int skipRows,
    @Schema(description = "The lines that are neither rows, the header, rejects nor blank.")
        @Nullable List<Skipped> skipped,
    @Nullable String delimiter,
    @Nullable String quote,
    ReadOptions.@Nullable Escape escape,
    @Nullable String comment,
    @Nullable Boolean header,
    ReadOptions.@Nullable Totals totals,
    @Nullable Integer skipFooter,
    @Nullable Boolean fill,
    @Nullable List<String> column,
    @Nullable List<String> type,
    @Nullable List<String> datePattern,
    @Nullable List<String> nullValue,
    ReadOptions.@Nullable DecimalMark decimal,
    ReadOptions.@Nullable DateOrder dateOrder,
    ReadOptions.@Nullable QuotedEmpty quotedEmpty,
    @Nullable Boolean trim,
    ReadOptions.@Nullable OnBadRow onBadRow) {
  /** For a format that has no dialect to work out. */
  public static Reading of(
      ReadOptions options, @Nullable String encoding, @Nullable Compression compression) {
    FileFormat format = requireNonNull(options.format());
    int skipRows = requireNonNullElse(options.skipRows(), 0);
    boolean json = format.isJson();
    return new Reading(
        format,
        encoding,
        compression == Compression.GZIP,
        compression == null ? null : compression.spelling(),
        /* sheet= */ null,
        options.rows(),
        skipRows,
        skipRows == 0 ? List.of() : List.of(new Skipped(1, skipRows, SkippedNote.TITLE)),
        /* delimiter= */ null,
        /* quote= */ null,
        /* escape= */ null,
        /* comment= */ null,
        /* header= */ null,
        /* totals= */ null,
        /* skipFooter= */ null,
        /* fill= */ null,
        /* column= */ null,
        json ? typesIn(options) : null,
        json ? options.datePatterns() : null,
        json ? options.nullValues() : null,
        options.decimal(),
        options.dateOrder(),
        /* quotedEmpty= */ null,
        /* trim= */ null,
        json ? options.onBadRow() : null);
  }

  private static List<String> typesIn(ReadOptions options) {
    return options.types().stream()
        .map(given -> given.column() + ":" + given.type().spelling())
        .toList();
  }

  /** {@code scan} is the result for the file at index {@code file}, under the final layout. */
  static Reading ofCsv(
      int file, Shape shape, FileScan.Result scan, Layout layout, ReadOptions options) {
    Dialect dialect = shape.dialect;
    String comment = options.comment();
    boolean csv = shape.file.sheet() == null;
    Compression compression = scan.compression();
    return new Reading(
        csv ? FileFormat.CSV : FileFormat.XLSX,
        csv ? scan.encoding() : null,
        compression == Compression.GZIP,
        compression == null ? null : compression.spelling(),
        shape.file.sheet(),
        /* rows= */ null,
        shape.skipRows(),
        scan.skipped(),
        !csv ? null : dialect.linedUp ? ReadOptions.SPACES : String.valueOf(dialect.delimiter),
        !csv
            ? null
            : dialect.quote == Dialect.NO_QUOTE
                ? ReadOptions.NONE
                : Character.toString(dialect.quote),
        csv ? requireNonNullElse(options.escape(), ReadOptions.Escape.DOUBLE) : null,
        "".equals(comment) ? ReadOptions.NONE : comment,
        shape.hasHeader,
        options.totals(),
        options.skipFooter(),
        options.fill(),
        options.columns(),
        typesIn(options),
        options.datePatterns(),
        options.nullValues(),
        layout
            .conventionOf(file, Convention.POINT)
            .map(mark -> ReadOptions.DecimalMark.valueOf(mark.name()))
            .orElse(null),
        layout
            .conventionOf(file, Convention.DMY)
            .map(order -> ReadOptions.DateOrder.valueOf(order.name()))
            .orElse(null),
        options.quotedEmpty(),
        options.trim(),
        options.onBadRow());
  }
}
