package howdah.format.text;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the conversion of one piece found. */
public final class PieceReport implements Serializable {
  private static final long serialVersionUID = 1;

  /** The file's position among the dataset's. */
  public final int file;

  /** The piece's offset in the file. */
  public final long start;

  public final boolean endsFile;

  public long lines;
  public long rows;

  public long unpackedBytes;
  public String encoding = "";
  public @Nullable Compression compression;

  /** What only this format reports, such as {@code CsvFindings}. */
  public @Nullable Serializable findings;

  /** Why the text was refused, or null if it was not. */
  public @Nullable TextFault fault;

  /**
   * Whether the piece starts or ends where it cannot be read apart from its neighbour, such as
   * inside quotes. Its file is then converted again, in one piece.
   */
  public boolean badCut;

  public PieceReport(int file, long start, boolean endsFile) {
    this.file = file;
    this.start = start;
    this.endsFile = endsFile;
  }

  public void describe(FileText text) {
    unpackedBytes = text.unpacked();
    encoding = text.bytes().charset.name();
    compression = text.bytes().compression;
  }
}
