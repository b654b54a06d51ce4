package howdah.task;

import howdah.engine.row.Row;
import howdah.engine.row.RowSink;
import howdah.engine.row.Serialization;
import howdah.engine.shuffle.Scratch;
import howdah.engine.shuffle.Spool;
import howdah.format.file.OpenFile;
import howdah.format.text.Piece;
import howdah.format.text.PieceReport;
import howdah.format.text.TextLimits;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FileSystem;

/**
 * The pieces that one mapper converts. Its notes file holds, for each piece in turn, the report and
 * then the notes, each with its length in front. It ends with the first piece that is refused.
 */
public final class ConversionSplit implements StoredSplits.Storable {
  private static final long serialVersionUID = 1;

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
    Row row = new Row();
    try (ThreadTask task = reader.newTask();
        PendingFile notes = reader.createNotes()) {
      convert(opener, bytes -> reader.accept(row.parse(bytes)), notes.out(), task, bytes -> {});
      notes.commit();
    }
  }

  /** The consumer is given the bytes that a row may come to have, before memory is taken for it. */
  public void convert(
      Piece.Opener opener,
      RowSink rows,
      OutputStream notesFile,
      Scratch scratch,
      LongConsumer beforeLongRows)
      throws IOException {
    DataOutputStream out = new DataOutputStream(notesFile);
    Spool notes = new Spool(scratch);
    Spool.Visitor write =
        bytes -> {
          out.writeInt(bytes.length);
          out.write(bytes);
          return true;
        };
    for (Piece piece : pieces) {
      PieceReport report = piece.convert(opener, limits, rows, notes::add, beforeLongRows);
      report.notes = notes.size();
      write.visit(Serialization.toBytes(report));
      notes.visit(write);
      notes.clear();
      if (report.fault != null) {
        return;
      }
    }
  }
}
