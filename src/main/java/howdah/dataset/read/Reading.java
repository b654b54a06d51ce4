package howdah.dataset.read;

import howdah.mapreduce.spelling.DateOrder;
import static java.util.Objects.requireNonNullElse;

import howdah.dataset.read.column.Convention;
import howdah.dataset.read.column.Layout;
import howdah.dataset.read.input.FileFormat;
import howdah.dataset.read.input.FileText;
import howdah.dataset.read.input.ReadOptions;
import howdah.dataset.read.shape.Shape;
import howdah.dataset.read.shape.Skipped;
import howdah.mapreduce.csv.Dialect;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
    description =
        "Every option in force for a file, given or worked out. Null where none was needed.")
public record Reading(
    FileFormat format,
    String encoding,
    boolean gzip,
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
    @Nullable Boolean trim,
    ReadOptions.@Nullable OnBadRow onBadRow) {
  static Reading ofText(FileText text, int skipRows) {
    List<Skipped> skipped =
        skipRows == 0 ? List.of() : List.of(new Skipped(1, skipRows, Skipped.TITLE));
    return new Reading(
        FileFormat.TEXT,
        text.charset().name(),
        text.gzip(),
        skipRows,
        skipped,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** The scan is of the file at that position, by a layout that it confirmed. */
  static Reading ofCsv(
      int file, Shape shape, FileScan.Result scan, Layout layout, ReadOptions options) {
    Dialect dialect = shape.dialect();
    String comment = options.comment();
    return new Reading(
        FileFormat.CSV,
        scan.encoding(),
        scan.gzip(),
        shape.skipRows(),
        scan.skipped(),
        dialect.linedUp ? ReadOptions.SPACES : String.valueOf(dialect.delimiter),
        dialect.quote == Dialect.NO_QUOTE ? ReadOptions.NONE : Character.toString(dialect.quote),
        requireNonNullElse(options.escape(), ReadOptions.Escape.DOUBLE),
        "".equals(comment) ? ReadOptions.NONE : comment,
        shape.hasHeader(),
        options.totals(),
        options.skipFooter(),
        options.fill(),
        options.columns(),
        options.types().stream()
            .map(given -> given.column() + ":" + given.type().spelling())
            .toList(),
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
        options.trim(),
        options.onBadRow());
  }
}
