package howdah.format.scan;

import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.ReadingRoom;
import howdah.format.file.FileSlice;
import howdah.format.orc.OrcStripes;
import howdah.format.parquet.ParquetFile;
import java.io.IOException;

/** The formats that are read where they lie. */
public enum ColumnarFormat {
  PARQUET("Parquet"),
  ORC("ORC");

  private final String title;

  ColumnarFormat(String title) {
    this.title = title;
  }

  public ColumnarFile open(FileSlice slice, ReadingRoom room, boolean heedsWriter)
      throws IOException {
    try {
      return this == PARQUET
          ? new ParquetFile(slice, room, heedsWriter)
          : new OrcStripes(slice, room);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw explain(slice, room, e);
    }
  }

  /** The libraries throw all sorts of things at bytes that make no sense. */
  public RuntimeException explain(FileSlice slice, ReadingRoom room, Throwable failure)
      throws IOException {
    return room.refusal()
        .orElse(
            slice.explain(
                failure, "is a damaged or incomplete " + title + " file. Write it again."));
  }
}
