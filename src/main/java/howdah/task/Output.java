package howdah.task;

import howdah.format.file.PartFormat;
import howdah.format.file.Partitioning;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where an assignment's part files go, and in what format. */
public final class Output implements Serializable {
  private static final long serialVersionUID = 1;

  private final String folder;
  private final String suffix;
  final @Nullable PartFormat format;
  final @Nullable Partitioning partitioning;

  /** {@code suffix} ends each part's name. A null {@code format} makes a table of Howdah's own. */
  public Output(Path folder, String suffix, @Nullable PartFormat format) {
    this(folder, suffix, format, null);
  }

  /** With a {@code partitioning}, see {@link PartitionWriter}. */
  public Output(
      Path folder,
      String suffix,
      @Nullable PartFormat format,
      @Nullable Partitioning partitioning) {
    this.partitioning = partitioning;
    this.folder = folder.toString();
    this.suffix = suffix;
    this.format = format;
  }

  public Path folder() {
    return new Path(folder);
  }

  String partName(int number) {
    return Assignment.partName(number) + suffix;
  }
}
