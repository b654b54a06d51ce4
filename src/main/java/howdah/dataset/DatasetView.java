package howdah.dataset;

import static java.util.Objects.requireNonNull;
import howdah.dataset.read.Reading;
import howdah.dataset.read.input.FileFormat;
import howdah.error.Failure;
import howdah.error.Remedy;
import howdah.table.Column;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
    name = "Dataset",
    description = "One or more files in HDFS, read as one table. It never changes.")
public record DatasetView(
    String id,
    String name,
    Dataset.State state,
    @Nullable Failure error,
    FileFormat format,
    @Nullable Long rowCount,
    @Nullable Long rejectedRows,
    List<ColumnView> columns,
    List<FileView> files,
    Instant createdAt) {
  @Schema(name = "DatasetColumn")
  public record ColumnView(
      String name,
      Column.Shown type,
      long nullCount,
      @Schema(description = "The one sign or code that its numbers were written with.")
          @Nullable String unit,
      @Schema(
              description =
                  "Why a column that looks like numbers or times is text, and the option that settles it.")
          @Nullable String unclear,
      @Schema(description = "For an unclear column: the ways to read it, likeliest first.")
          @Nullable List<Remedy> remedies) {}

  @Schema(name = "DatasetFile")
  public record FileView(String name, long bytes, String sha256, @Nullable Reading reading) {}

  static DatasetView of(Dataset dataset) {
    Dataset.Contents content = dataset.content;
    List<ColumnView> columns = new ArrayList<>();
    if (content != null) {
      for (Column column : content.rows().columns()) {
        columns.add(
            new ColumnView(
                column.name(),
                column.shownType(),
                content.nullCounts().get(columns.size()),
                column.unit(),
                column.unclear(),
                column.view().remedies()));
      }
    }
    List<FileView> files = new ArrayList<>();
    for (Original file : dataset.files) {
      files.add(
          new FileView(
              file.name(),
              file.bytes(),
              file.sha256(),
              content == null ? null : content.readings().get(files.size())));
    }
    return new DatasetView(
        dataset.id,
        dataset.name,
        dataset.state,
        dataset.error,
        requireNonNull(dataset.options.format()),
        content == null ? null : content.rows().rowCount(),
        content == null ? null : content.rejects().rowCount(),
        columns,
        files,
        dataset.createdAt);
  }
}
