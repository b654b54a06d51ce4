package howdah.mapreduce.columnar;

import howdah.mapreduce.file.DataFile;
import howdah.mapreduce.file.FileException;
import howdah.mapreduce.file.FileSlice;
import java.io.IOException;

/** The formats that are read where they lie. */
public enum ColumnarFormat {
  PARQUET("Parquet"),
  ORC("ORC");

  private final String title;

  ColumnarFormat(String title) {
    this.title = title;
  }

  ColumnarFile open(FileSlice slice, ReadingRoom room, boolean heedsWriter) throws IOException {
    try {
      return this == PARQUET
          ? new ParquetFile(slice, room, heedsWriter)
          : new OrcStripes(slice, room);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw explain(slice, room, e);
    }
  }

  /** The libraries throw all sorts of things at bytes that make no sense. */
  RuntimeException explain(FileSlice slice, ReadingRoom room, Throwable failure)
      throws IOException {
    return room.refusal()
        .orElse(
            slice.explain(
                failure, "is a damaged or incomplete " + title + " file. Write it again."));
  }

  FileException notThis(DataFile file) {
    return file.unreadable(
        "does not start as "
            + title
            + " files do. Give it the name, or the format, of what it is.");
  }
}
