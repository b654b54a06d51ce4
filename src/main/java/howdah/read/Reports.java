package howdah.read;

import static java.util.Objects.requireNonNull;

import howdah.engine.row.Serialization;
import howdah.format.text.PieceReport;
import howdah.read.input.ReadLimits;
import howdah.read.input.SourceFile;
import howdah.read.input.TextFaults;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what tasks report of the pieces, in order, and keeps count of each file's lines. */
final class Reports implements Closeable {
  /** A piece did not end where the next was thought to start, so nothing after it holds. */
  static final class BadCutException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private BadCutException() {
      super(null, null, false, false);
    }
  }

  private final DataInputStream in;
  private final List<SourceFile> files;
  private final ReadLimits limits;
  private final BitSet uncut;
  private @Nullable PieceReport current;
  private long unreadNotes;
  private long linesBefore;
  private long unpacked;

  /** A file that turns out to have a bad cut is added to the set, to be read in one piece. */
  Reports(InputStream notes, List<SourceFile> files, ReadLimits limits, BitSet uncut) {
    in = new DataInputStream(new BufferedInputStream(notes));
    this.files = files;
    this.limits = limits;
    this.uncut = uncut;
  }

  /** The report of the next piece, which the caller knows to be of this file. */
  PieceReport next(int file) throws IOException {
    linesBefore = (current == null || current.endsFile) ? 0 : linesBefore + current.lines;
    PieceReport report = read();
    if (report == null || report.file != file) {
      throw new IllegalStateException("The tasks' reports do not cover " + files.get(file).name());
    }
    if (report.endedMidway) {
      for (PieceReport each = report; each != null; each = read()) {
        uncut.set(each.file, uncut.get(each.file) || each.endedMidway);
      }
      throw new BadCutException();
    }
    unpacked += report.unpackedBytes;
    if (unpacked > limits.bytes()) {
      throw limits.tooLarge();
    }
    return report;
  }

  /** The lines of the file before the piece in hand. */
  long linesBefore() {
    return linesBefore;
  }

  /** Null after the piece's last. The piece's fault, if it has one, is thrown at that point. */
  byte @Nullable [] nextNote() throws IOException {
    PieceReport report = requireNonNull(current);
    if (unreadNotes > 0) {
      unreadNotes--;
      return in.readNBytes(in.readInt());
    } else if (report.fault != null) {
      throw new TextFaults(files.get(report.file), limits, report.start, linesBefore)
          .refuse(report.fault);
    }
    return null;
  }

  private @Nullable PieceReport read() throws IOException {
    for (; unreadNotes > 0; unreadNotes--) {
      in.skipNBytes(in.readInt());
    }
    byte[] length = in.readNBytes(Integer.BYTES);
    if (length.length == 0) {
      return null;
    }
    current =
        Serialization.fromBytes(in.readNBytes(ByteBuffer.wrap(length).getInt()), PieceReport.class);
    unreadNotes = current.notes;
    return current;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
