package howdah.task;

import howdah.format.file.PartFormat;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where an assignment's part files go, and in what format. */
public final class Output implements Serializable {
  private static final long serialVersionUID = 1;

  private final String folder;
  private final String suffix;
  final @Nullable PartFormat format;

  /** {@code suffix} ends each part's name. A null {@code format} makes a table of Howdah's own. */
  public Output(Path folder, String suffix, @Nullable PartFormat format) {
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
