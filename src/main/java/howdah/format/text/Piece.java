package howdah.format.text;

import howdah.engine.vector.BatchSink;
import howdah.format.file.DataFile;
import howdah.format.row.PartitionCells;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a file between two places where a row is thought to start. */
public final class Piece implements Serializable {
  private static final long serialVersionUID = 1;

  /** Gives a file's bytes from an offset on. */
  public interface Opener {
    InputStream open(int number, DataFile file, long start) throws IOException;
  }

  public final DataFile file;
  public final long start;
  public final long end;
  private final int number;
  private final @Nullable String encoding;
  private final PartitionCells partition;
  private final PieceConverter converter;

  /**
   * @param number the file's position among the dataset's files
   * @param encoding the declared one or null, but for a later piece the one found at the start
   */
  public Piece(
      int number,
      DataFile file,
      long start,
      long end,
      @Nullable String encoding,
      PartitionCells partition,
      PieceConverter converter) {
    this.number = number;
    this.file = file;
    this.start = start;
    this.end = end;
    this.encoding = encoding;
    this.partition = partition;
    this.converter = converter;
  }

  public PieceReport convert(
      Opener opener,
      TextLimits limits,
      BatchSink rows,
      PieceConverter.Notes notes,
      LongConsumer beforeLongRows)
      throws IOException {
    PieceReport report = new PieceReport(number, start, end == file.length);
    try (FileText text = new FileText(open(opener), limits, Refusal::new, beforeLongRows)) {
      converter.convert(text, partition.before(rows), notes, report);
      report.describe(text);
    } catch (Refusal refusal) {
      report.fault = refusal.fault;
    }
    return report;
  }

  private FileBytes open(Opener opener) throws IOException {
    InputStream bytes =
        BoundedInputStream.builder()
            .setInputStream(opener.open(number, file, start))
            .setMaxCount(end - start)
            .get();
    Charset charset = encoding == null ? null : Charset.forName(encoding);
    return start == 0
        ? FileBytes.open(bytes, charset, Refusal::new)
        : FileBytes.within(bytes, Objects.requireNonNull(charset));
  }

  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final TextFault fault;

    Refusal(TextFault fault) {
      this.fault = fault;
    }
  }
}
