package howdah.task;

import howdah.engine.value.Type;
import howdah.format.file.PartFormat;
import howdah.format.file.Partitioning;
import howdah.format.row.RowsAsText;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where an assignment's part files go, and in what format. */
public final class Output implements Serializable {
  private static final long serialVersionUID = 1;

  /** Null if the output is inline. */
  private final @Nullable String folder;

  private final String suffix;
  final @Nullable PartFormat format;
  final @Nullable Partitioning partitioning;

  /** {@code suffix} ends each part's name. A null {@code format} makes a table of Howdah's own. */
  public Output(Path folder, String suffix, @Nullable PartFormat format) {
    this(folder, suffix, format, null);
  }

  /** With a {@code partitioning}, see {@link PartitionWriter}. */
  public Output(
      @Nullable Path folder,
      String suffix,
      @Nullable PartFormat format,
      @Nullable Partitioning partitioning) {
    this.partitioning = partitioning;
    this.folder = folder == null ? null : folder.toString();
    this.suffix = suffix;
    this.format = format;
  }

  /**
   * No file: the rows stay in {@link Workspace#inlineRows}, as text. Only one thread may write
   * them.
   */
  public static Output inline(List<Type> types) {
    return new Output(null, "", new RowsAsText(types), null);
  }

  boolean isInline() {
    return folder == null;
  }

  public Path folder() {
    return new Path(Objects.requireNonNull(folder));
  }

  String partName(int number) {
    return Assignment.partName(number) + suffix;
  }
}
