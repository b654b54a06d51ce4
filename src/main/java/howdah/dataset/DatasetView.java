package howdah.dataset;

import howdah.error.Failure;
import howdah.error.Remedy;
import howdah.read.Conversion;
import howdah.read.Reading;
import howdah.read.input.FileFormat;
import howdah.storage.Column;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
    name = "Dataset",
    description = "One or more files in HDFS, read as one table. It never changes.")
public record DatasetView(
    String id,
    String name,
    Map<String, String> labels,
    Dataset.State state,
    @Schema(description = "How far its reading has come, from 0 to 1.") double progress,
    @Nullable Failure error,
    FileFormat format,
    @Nullable Long rowCount,
    @Nullable Long rejectedRows,
    List<ColumnView> columns,
    long fileCount,
    @Schema(description = "The first 1,000 files. A zip is its files.") List<FileView> files,
    @Schema(
            description =
                "The first 1,000 files under its paths that were left out, since they were still being written.")
        List<Found.Skipped> skippedFiles,
    Instant createdAt,
    @Schema(description = "When it will be deleted, once it has been read, if it has asked to be.")
        @Nullable Instant expiresAt) {
  @Schema(name = "DatasetColumn")
  public record ColumnView(
      String name,
      @Schema(ref = "ColumnType") String type,
      @Schema(description = "Null where the footers of Parquet or ORC files do not say.")
          @Nullable Long nullCount,
      @Schema(description = "The one sign or code that its numbers were written with.")
          @Nullable String unit,
      @Schema(
              description =
                  "Why a column that looks like numbers or times is text, and the option that settles it.")
          @Nullable String unclear,
      @Schema(description = "For an unclear column: the ways to read it, likeliest first.")
          @Nullable List<Remedy> remedies) {}

  @Schema(name = "DatasetFile")
  public record FileView(
      String name,
      long bytes,
      @Schema(description = "For a file that was uploaded.") @Nullable String sha256,
      @Nullable Reading reading) {}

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
    Dataset.Members members = content == null ? null : content.members();
    long found = dataset.found == null ? dataset.files.size() : dataset.found.files().rowCount();
    return new DatasetView(
        dataset.id,
        dataset.name,
        dataset.labels,
        dataset.state,
        content == null ? dataset.progress : 1,
        dataset.error,
        dataset.format(),
        content == null ? null : content.rows().rowCount(),
        content == null ? null : content.rejects().rowCount(),
        columns,
        members == null ? found : members.count(),
        filesOf(dataset, members),
        dataset.found == null ? List.of() : dataset.found.skipped(),
        dataset.createdAt,
        dataset.expiresAt);
  }

  private static List<FileView> filesOf(Dataset dataset, Dataset.@Nullable Members members) {
    IntFunction<@Nullable Reading> reading =
        i -> dataset.content == null ? null : dataset.content.readings().get(i);
    List<FileView> files = new ArrayList<>();
    if (members == null) {
      dataset.files.stream()
          .limit(Conversion.FILES_SHOWN)
          .forEach(
              file ->
                  files.add(
                      new FileView(
                          file.name(), file.bytes(), file.sha256(), reading.apply(files.size()))));
    } else {
      members
          .first()
          .forEach(
              file ->
                  files.add(
                      new FileView(file.name(), file.bytes(), null, reading.apply(files.size()))));
    }
    return files;
  }
}
