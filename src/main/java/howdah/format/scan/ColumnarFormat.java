package howdah.format.scan;

import howdah.format.columnar.ColumnarFile;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.OpenFile;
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

  public ColumnarFile open(OpenFile opened, ReaderMemory memory, boolean heedsWriter)
      throws IOException {
    try {
      return this == PARQUET
          ? new ParquetFile(
              opened,
              memory,
              heedsWriter ? ParquetFile.Origin.FOREIGN : ParquetFile.Origin.UNHEEDED)
          : new OrcStripes(opened, memory);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw explain(opened, memory, e);
    }
  }

  /** The libraries throw all sorts of things at bytes that make no sense. */
  public RuntimeException explain(OpenFile opened, ReaderMemory memory, Throwable failure)
      throws IOException {
    return memory
        .refusal()
        .orElse(
            opened.explain(
                failure, "is a damaged or incomplete " + title + " file. Write it again."));
  }
}
