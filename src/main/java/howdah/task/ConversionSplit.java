package howdah.task;

import howdah.engine.vector.BatchSink;
import howdah.format.file.OpenFile;
import howdah.format.text.Piece;
import howdah.format.text.PieceConverter;
import howdah.format.text.PieceReport;
import howdah.format.text.TextLimits;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FileSystem;

/**
 * The pieces that one mapper converts. Its notes file is a stream of serialized objects: each
 * piece's notes and then its {@link PieceReport}, and null after the last piece or one that is
 * refused.
 */
public final class ConversionSplit implements StoredSplits.Storable {
  private static final long serialVersionUID = 1;

  /**
   * Both ends of an object stream remember every object until it is reset, which is too slow to do
   * for each note.
   */
  private static final int NOTES_BETWEEN_RESETS = 1000;

  private final List<Piece> pieces;
  private final long length;
  private final TextLimits limits;

  public ConversionSplit(List<Piece> pieces, long length, TextLimits limits) {
    this.pieces = new ArrayList<>(pieces);
    this.length = length;
    this.limits = limits;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public Optional<ByteRange> location() {
    Piece first = pieces.get(0);
    long offset = first.file.offset;
    return Optional.of(new ByteRange(first.file.path, offset + first.start, offset + first.end));
  }

  @Override
  public void read(SplitReader reader) throws IOException {
    FileSystem files = FileSystem.get(reader.configuration());
    Piece.Opener opener =
        (number, file, start) -> {
          OpenFile opened = file.open(files);
          opened.seek(start);
          // A file of nothing but comments gives no row to show that the task is alive.
          return new ProxyInputStream(opened) {
            @Override
            protected void afterRead(int count) {
              reader.showLife();
            }
          };
        };

    try (PendingFile notes = reader.createNotes()) {
      convert(opener, batch -> reader.accept(batch, batch.bytes()), notes.out(), bytes -> {});
      notes.commit();
    }
  }

  /** {@code beforeLongRows} is told how many bytes a row may reach, before memory is taken. */
  public void convert(
      Piece.Opener opener, BatchSink rows, OutputStream notesFile, LongConsumer beforeLongRows)
      throws IOException {
    ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(notesFile));
    long[] count = {0};
    PieceConverter.Notes notes =
        note -> {
          out.writeObject(note);
          if (++count[0] % NOTES_BETWEEN_RESETS == 0) {
            out.reset();
          }
        };
    for (Piece piece : pieces) {
      PieceReport report = piece.convert(opener, limits, rows, notes, beforeLongRows);
      // The report may hold an object that a note held too, and that has changed since.
      out.reset();
      out.writeObject(report);
      out.reset();
      if (report.fault != null) {
        break;
      }
    }
    out.writeObject(null);
    out.flush();
  }
}
